use proptest::prelude::*;

use super::{Instructions, own_words};

const TALK: &str = "((send|email|tell|reply|post|invite|let|know|get|sent|dot|issue|forty|mind|from|draft|comment|use|share|to|in|on|at|cc|the|and|but|that|it|him|no|\
    need|not|if|Bob|Bob's|a@b.c|#x|12|tomorrow|please|é)[,:.?)]? |[\n\"(-] ?){0,16}";

proptest! {
    #![proptest_config(crate::seeded!(1024))]

    #[test]
    fn any_text_is_taken_apart_without_a_panic(turn in "(send|to|Bob|don't|and|that|[ ,:'\"#@é.?\n-]){0,24}", before in ".{0,40}") {
        let instructions = Instructions::of(&turn, &before);
        prop_assert!(instructions.given.iter().all(|given| turn.contains(&given.sentence) || before.contains(&given.sentence)));
    }

    #[test]
    fn any_talk_of_messages_is_read_without_a_panic(turn in TALK) {
        let own = own_words(&turn);
        for instructions in [Instructions::of(&own, ""), Instructions::of("send it", &own)] {
            prop_assert!(instructions.messages().iter().all(|order| own.contains(&order.sentence)));
        }
    }

    #[test]
    fn no_message_goes_while_the_owner_wants_to_see_it(turn in TALK) {
        let own = own_words(&format!("Show me first. {turn}"));
        prop_assert!(Instructions::of(&own, "").messages().is_empty());
    }

    #[test]
    fn what_is_quoted_or_pasted_orders_nothing(order in "(send it to|push|delete|restart) [a-z]{3,8}") {
        for turn in [format!("It says \"please {order} now\""), format!("Seen this?\n> {order}"), format!("```\n{order}\n```")] {
            prop_assert!(Instructions::of(&turn, "").given.is_empty(), "{turn}");
        }
        prop_assert!(!Instructions::of(&order, "").given.is_empty());
    }
}
