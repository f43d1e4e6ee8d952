#!/usr/bin/env python3
"""Send a file to docroute over AMQP, or print the events that it publishes. Needs `pika`."""

import argparse
import base64
import json
from pathlib import Path

import pika
from pika.adapters.blocking_connection import BlockingChannel


def send(channel: BlockingChannel, queue: str, file: Path, as_json: bool) -> None:
    body = file.read_bytes()
    properties = pika.BasicProperties(delivery_mode=2)
    if as_json:
        envelope = {"filename": file.name, "content": base64.b64encode(body).decode()}
        body, properties.content_type = json.dumps(envelope).encode(), "application/json"
    else:
        properties.headers = {"filename": file.name}
    # With confirms and `mandatory`, a message that the broker did not keep raises an error.
    channel.confirm_delivery()
    channel.basic_publish("", queue, body, properties, mandatory=True)


def listen(channel: BlockingChannel, exchange: str) -> None:
    channel.queue_declare("example-listener", durable=True)
    channel.queue_bind("example-listener", exchange, "document.*")
    for method, _, body in channel.consume("example-listener"):
        if method and body:
            print(body.decode(), flush=True)
            channel.basic_ack(method.delivery_tag or 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="amqp://localhost:5672")
    commands = parser.add_subparsers(dest="command", required=True)
    sending = commands.add_parser("send")
    sending.add_argument("file", type=Path)
    sending.add_argument("--json", action="store_true", help="wrap the file in JSON")
    sending.add_argument("--queue", default="documents")
    commands.add_parser("listen").add_argument("--exchange", default="docroute.events")
    args = parser.parse_args()
    with pika.BlockingConnection(pika.URLParameters(args.url)) as connection:
        if args.command == "send":
            send(connection.channel(), args.queue, args.file, args.json)
        else:
            listen(connection.channel(), args.exchange)


if __name__ == "__main__":
    main()
