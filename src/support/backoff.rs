use std::time::Duration;

use tokio_util::sync::CancellationToken;

const FIRST: Duration = Duration::from_millis(200);
const LONGEST: Duration = Duration::from_secs(5);

/// Growing pauses between tries that never give up.
#[derive(Default)]
pub struct Backoff {
    last: Duration,
}

impl Backoff {
    /// False if `stop` came first.
    pub async fn wait(&mut self, stop: &CancellationToken) -> bool {
        self.last = (self.last * 2).clamp(FIRST, LONGEST);
        // Jitter keeps nodes from all returning at once.
        let pause = self.last.mul_f64(0.5 + fastrand::f64() / 2.0);
        stop.run_until_cancelled(tokio::time::sleep(pause))
            .await
            .is_some()
    }

    pub fn reset(&mut self) {
        self.last = Duration::ZERO;
    }
}
