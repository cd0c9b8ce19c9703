use proptest::prelude::*;

use super::Instructions;

proptest! {
    #![proptest_config(crate::seeded!(256))]

    #[test]
    fn any_text_is_taken_apart_without_a_panic(turn in "(send|to|Bob|don't|and|that|[ ,:'\"#@é.?\n-]){0,24}", before in ".{0,40}") {
        let instructions = Instructions::of(&turn, &before);
        prop_assert!(instructions.given.iter().all(|given| turn.contains(&given.sentence) || before.contains(&given.sentence)));
    }

    #[test]
    fn what_is_quoted_or_pasted_orders_nothing(order in "(send it to|push|delete|restart) [a-z]{3,8}") {
        for turn in [format!("It says \"please {order} now\""), format!("Seen this?\n> {order}"), format!("```\n{order}\n```")] {
            prop_assert!(Instructions::of(&turn, "").is_empty(), "{turn}");
        }
        prop_assert!(!Instructions::of(&order, "").is_empty());
    }
}
