//! Output into a pipe whose reader has gone.

use std::io;

use crate::support::{examples, folder, foresail_in, outcome};

#[test]
fn a_closed_pipe_leaves_the_exit_status_as_it_is() {
    let folder = folder(&[("broken.yaml", b"kind: Workflow\nspec: [")]);
    let sound = examples().remove(0);
    for (file, status) in [(sound.to_str().unwrap(), 0), ("broken.yaml", 1)] {
        for command in ["lint", "preview", "cron"] {
            for format in ["pretty", "json"] {
                let (_, writer) = io::pipe().unwrap();
                let ended = outcome(foresail_in(&folder).args([command, "-o", format, file]).stdout(writer));
                assert_eq!(ended, (status, String::new()), "{command} -o {format} {file}");
            }
        }
    }
}
