//! What comes with an installed `foresail`.

use std::process::{Command, Output};

use crate::support::foresail_in;

fn foresail(arguments: &[&str]) -> Output {
    foresail_in(".").args(arguments).output().unwrap()
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let script = String::from_utf8(foresail(&["completions", "bash"]).stdout).unwrap();
    for (line, expected) in [("pre", "preview"), ("lint --off", "--offline"), ("lint -o g", "github")] {
        let ask = format!(
            "COMP_WORDS=(foresail {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _foresail foresail ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo $COMPREPLY"
        );
        let answer = Command::new("bash").args(["-c", &format!("{script}\n{ask}")]).output().unwrap();
        assert_eq!(String::from_utf8(answer.stdout).unwrap().trim_end(), expected);
    }
}

#[cfg(not(feature = "editor"))]
#[test]
fn a_build_without_the_editor_says_how_to_get_it() {
    let answer = foresail(&["serve", "--port", "1", "."]);
    assert_eq!(answer.status.code(), Some(2));
    assert!(String::from_utf8(answer.stderr).unwrap().contains("without --no-default-features"));
}
