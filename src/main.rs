fn main() -> std::process::ExitCode {
    docroute::cli::main()
}
