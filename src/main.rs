fn main() -> std::process::ExitCode {
    <plaguebook::cli::Cli as clap::Parser>::parse().run(|_, _| Ok(()))
}
