fn main() -> std::process::ExitCode {
    hermes_guards_safehouse::main()
}
