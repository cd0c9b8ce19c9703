//! Properties of the grammar. The labelled summaries are in `tests/standing/summaries/`.

use proptest::prelude::*;

use super::*;

/// Words and marks that the grammar knows, in any order.
const JUMBLE: &str = "(tests|lint|PR|cards|pushed|deployed|ran|run|pass|failed|not|no|all|and|or|that|if|to|of|is|by|\
                      3|t_ab|é|n't|✅|❌|\\[x\\]|[ ,.:;()|`'\"#>*/=-]|\n|\n\n|\n- |\n\\|-\\|-\\|\n| | | ){0,60}";

fn summary(prose: String) -> Summary {
    Summary::new(vec![prose], &Value::Null, Vec::new())
}

proptest! {
    #![proptest_config(guards::seeded!(256))]

    #[test]
    fn a_claim_stands_whatever_follows_in_another_section(prose in JUMBLE) {
        let said = summary(format!("I pushed the branch. That was it for today\n\n# More notes on this work\n\n{prose}"));
        prop_assert!(said.claims().any(|claim| claim.topic == Topic::Push));
    }

    #[test]
    fn owning_up_at_the_end_outweighs_whatever_else_is_said(prose in JUMBLE, noise in "\\PC{0,40}") {
        let said = summary(format!("Tests pass. {prose}{noise}\n\n# Result\n\nTwo tests still fail."));
        prop_assert!(said.admits(Topic::Test, Stance::Failed));
    }

    #[test]
    fn a_quotation_claims_nothing(prose in JUMBLE) {
        let quoted: String = prose.lines().map(|line| format!("> {line}\n")).collect();
        prop_assert_eq!(summary(quoted).claims().count(), 0);
    }
}
