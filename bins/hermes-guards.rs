fn main() -> std::process::ExitCode {
    hermes_guards_front_door::main()
}
