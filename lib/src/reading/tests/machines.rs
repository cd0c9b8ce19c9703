use super::{Project, programs};

#[test]
fn every_entrance_does_what_its_example_says() {
    Project::new().check("terminal", programs::entrance_examples());
}
