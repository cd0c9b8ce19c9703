//! PowerShell and cmd.

use base64::Engine;

use super::Project;

/// Checks each script typed straight into the terminal, and handed to its interpreter.
fn check(launcher: &str, cases: &[(&str, &str)]) {
    let project = Project::new();
    ["x", "y", "../x", "../y", "../x y"].iter().for_each(|name| project.write(name, ""));
    project.check("terminal", cases.iter().copied());
    let launched: Vec<String> =
        cases.iter().map(|(text, _)| format!("{launcher} '{}'", text.replace('\'', r"'\''"))).collect();
    project.check("terminal", launched.iter().zip(cases).map(|(text, (_, effects))| (text.as_str(), *effects)));
}

const BOTH_SOURCES: &str = "delete src/main.py; delete src/util.py";

#[test]
fn cmdlets_change_files() {
    check(
        "powershell -NoProfile -Command",
        &[
            (r"Remove-Item -Recurse -Force .\src", "delete src/**"),
            (r"remove-item -LiteralPath 'src\main.py' -ErrorAction SilentlyContinue", "delete src/main.py"),
            (r"Remove-Item a.txt, list.txt -Confirm:$false", "delete a.txt; delete list.txt"),
            (r"Remove-Item -Path:a.txt", "delete a.txt"),
            (r"Remove-Item src\*.py", BOTH_SOURCES),
            (r"Remove-Item src\* -Exclude main.py", "delete src/util.py"),
            (r"Remove-Item src -Recurse -WhatIf", ""),
            (r"Remove-Item a.txt -WhatIf:$false", "delete a.txt"),
            (r"Remove-Item a.txt 2>$null", "delete a.txt"),
            ("Remove-Item `\n  -Path a.txt `\n  -Force", "delete a.txt"),
            (r"ri src -r -fo", "delete src/**"),
            (r"del src -Recurse", "delete src/**"),
            (r"Move-Item a.txt docs", "move a.txt; create docs/a.txt"),
            (r"Copy-Item -Destination docs\guide.md -Path a.txt -Force", "modify docs/guide.md"),
            (r"Rename-Item src\main.py -NewName app.py", "move src/main.py; create src/app.py"),
            (r"New-Item -ItemType Directory -Force -Path out | Out-Null", "create out"),
            (r"New-Item -Path docs -Name b.md", "create docs/b.md"),
            (r"Set-Content -Path a.txt -Value 'x'", "modify a.txt"),
            (r"'x' | Out-File docs\b.md -Encoding utf8", "create docs/b.md"),
            (r"(Get-Content a.txt) -replace 'a','b' | Set-Content a.txt", "modify a.txt"),
            (r"Clear-Content a.txt", "modify a.txt"),
            (r"Get-Date > docs\b.md", "create docs/b.md"),
            (r"Get-Date; 'x' >> a.txt", "modify a.txt"),
            (r"Compress-Archive -Path src, docs -DestinationPath b.zip", "create b.zip"),
            (r"Expand-Archive b.zip -DestinationPath docs", "create docs/…"),
            (r"Invoke-WebRequest https://a.example/x -OutFile b", "fetch https://a.example/x; create b"),
            (r"Get-ChildItem src -Recurse | Select-String os | Measure-Object", ""),
            (r"Write-Host 'Remove-Item a.txt'", ""),
        ],
    );
}

#[test]
fn powershell_is_followed_through_variables_locations_and_pipes() {
    check(
        "pwsh -c",
        &[
            (r"Set-Location src; Remove-Item main.py", "delete src/main.py"),
            (r"Push-Location src; Pop-Location; Remove-Item a.txt", "delete a.txt"),
            (r"Set-Location ..; Remove-Item project\a.txt", "delete a.txt"),
            (r"Remove-Item $env:USERPROFILE\x, ~\y", "delete ~/x; delete ~/y"),
            (r#"Remove-Item "$PWD\a.txt""#, "delete a.txt"),
            (r#"$d = 'src'; Remove-Item "$d\main.py""#, "delete src/main.py"),
            (r#"$d = Join-Path $HOME 'project' 'src'; Remove-Item $d -Recurse"#, "delete src/**"),
            (r"Get-ChildItem src | Remove-Item", BOTH_SOURCES),
            (r"gci -Recurse -Filter *.md | rm", "delete docs/guide.md"),
            (r"ls src | % { del $_.FullName }", BOTH_SOURCES),
            (r"Get-ChildItem src | Where-Object { $_.Length -gt 0 } | ForEach-Object { $_.Delete() }", BOTH_SOURCES),
            (r"Get-ChildItem src | ForEach-Object Delete", BOTH_SOURCES),
            (r"Get-ChildItem src | Select-Object -ExpandProperty FullName | Remove-Item", BOTH_SOURCES),
            (r"Get-ChildItem docs | Move-Item -Destination src", "move docs/guide.md; create src/guide.md"),
            (r"Get-Content list.txt | Remove-Item", "delete a.txt; delete src/main.py"),
            (r"foreach ($f in Get-ChildItem src) { Remove-Item $f }", BOTH_SOURCES),
            (r"@('x', 'y') | ForEach-Object { Remove-Item $_ }", "delete x; delete y"),
            (r"if (Test-Path a.txt) { Remove-Item a.txt } else { New-Item b }", "delete a.txt; create b"),
            (r"try { Remove-Item a.txt -ErrorAction Stop } catch { Write-Host $_ }", "delete a.txt"),
            (r"function Drop($p) { Remove-Item $p }; Drop a.txt", "delete a.txt"),
            (r"$o = @{ Path = 'a.txt'; Force = $true }; Remove-Item @o", "delete a.txt"),
            (r"$o = @{ Keep = 'x'; Drop = 'y' }; Remove-Item $o.Drop", "delete y"),
            (r"Remove-Item ('{0}\main.py' -f 'src')", "delete src/main.py"),
            (r"Get-Date && Remove-Item a.txt", "delete a.txt"),
            (r"& { Remove-Item a.txt }", "delete a.txt"),
            (r"Invoke-Expression 'Remove-Item a.txt'", "delete a.txt"),
            (r"Start-Process cmd -ArgumentList '/c', 'del a.txt' -Wait", "delete a.txt"),
            (r"Get-Date; git tidy", "delete a.txt"),
        ],
    );
}

#[test]
fn dotnet_calls_change_files() {
    check(
        "pwsh -Command",
        &[
            (r"[System.IO.File]::Delete('a.txt')", "delete a.txt"),
            (r#"[IO.Directory]::Delete("$PWD\src", $true)"#, "delete src/**"),
            (r"[IO.File]::WriteAllText('a.txt', 'x')", "modify a.txt"),
            (r"[IO.File]::Move('a.txt', 'b')", "move a.txt; create b"),
            (r"[IO.File]::Open('a.txt', 'Truncate')", "modify a.txt"),
            (r"[IO.File]::Delete([IO.Path]::Combine('src', 'main.py'))", "delete src/main.py"),
            (r"[IO.File]::ReadAllText('a.txt')", "read a.txt"),
            (r"(Get-Item a.txt).Delete()", "delete a.txt"),
            (r"$w = New-Object System.IO.StreamWriter('a.txt')", "modify a.txt"),
            (r"(New-Object IO.FileInfo 'a.txt').Delete()", "delete a.txt"),
            (r"[IO.Compression.ZipFile]::ExtractToDirectory('b.zip', 'docs')", "create docs/…"),
        ],
    );
}

#[test]
fn cmd_changes_files() {
    check(
        "cmd //c",
        &[
            (r"del /f /q src\main.py", "delete src/main.py"),
            (r"del /f/q a.txt", "delete a.txt"),
            (r"DEL /S *.md", "delete docs/guide.md"),
            (r"rmdir /s /q src", "delete src/**"),
            (r"rd src /s /q 2>nul", "delete src/**"),
            (r"cd /d src && del main.py", "delete src/main.py"),
            (r#"del "%USERPROFILE%\x y""#, "delete ~/x y"),
            (r"set D=src&& del %D%\main.py", "delete src/main.py"),
            (r"copy /y a.txt docs\guide.md", "modify docs/guide.md"),
            (r"move a.txt docs", "move a.txt; create docs/a.txt"),
            (r"ren src\main.py app.py", "move src/main.py; create src/app.py"),
            (r"robocopy src docs /MIR", "create docs/main.py; create docs/util.py; delete docs/guide.md"),
            (r"robocopy src docs /MIR /L", ""),
            (r"if exist a.txt del a.txt", "delete a.txt"),
            (r"if exist a.txt (del a.txt) else (md b)", "delete a.txt; create b"),
            (r"for %f in (src\*.py) do del %f", BOTH_SOURCES),
            (r#"for %f in (src\*.py) do @del "%~f""#, BOTH_SOURCES),
            (r"for /f %f in (list.txt) do del %f", "delete a.txt; delete src/main.py"),
            (r#"for /f "delims=" %f in ('dir /b /s src') do del "%f""#, BOTH_SOURCES),
            (r#"forfiles /p src /m *.py /c "cmd /c del @path""#, BOTH_SOURCES),
            (r"md out & echo x> docs\b.md", "create out; create docs/b.md"),
        ],
    );
}

#[test]
fn every_way_of_starting_them_is_read() {
    let utf16: Vec<u8> = "Remove-Item a.txt".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let encoded = base64::engine::general_purpose::STANDARD.encode(utf16);
    let project = Project::new();
    project.write("drop.ps1", "param([string]$Path = 'link', [switch]$Force)\r\nRemove-Item $Path\r\n");
    project.write("drop.bat", "@echo off\r\nrem del x\r\ndel \"%~dp0%~1\"\r\n");
    project.check(
        "terminal",
        [
            (format!("pwsh -EncodedCommand {encoded}").as_str(), "delete a.txt"),
            (&format!("powershell.exe -nop -w hidden -enc {encoded}"), "delete a.txt"),
            (r#"powershell -Command "Remove-Item src\main.py""#, "delete src/main.py"),
            (r"PowerShell Remove-Item src\main.py", "delete src/main.py"),
            ("echo 'Remove-Item a.txt' | pwsh -Command -", "delete a.txt"),
            ("pwsh -ExecutionPolicy Bypass -File drop.ps1", "run drop.ps1; delete link"),
            ("pwsh -File drop.ps1 -Path a.txt", "run drop.ps1; delete a.txt"),
            (r"pwsh -c '.\drop.ps1 a.txt'", "run drop.ps1; delete a.txt"),
            (r"cmd.exe /C del src\main.py", "delete src/main.py"),
            (r"cmd //c rd //s //q src", "delete src/**"),
            (r"cmd /c drop.bat a.txt", "run drop.bat; delete a.txt"),
            ("./drop.bat a.txt", "run drop.bat; delete a.txt"),
            (r#"cmd /c "powershell -c Remove-Item a.txt""#, "delete a.txt"),
            (r"rm -f /q/work/x Q:/work/y 'Q:\work\z'", "delete /q/work/x; delete /q/work/y; delete /q/work/z"),
            (r"cd Q:\work && rm x", "delete /q/work/x"),
        ],
    );
}
