//! What macOS answers to `KERN_PROCARGS2`: a count, the program's path, padding, the arguments and the environment.

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ArgumentBlock {
    pub arguments: Vec<String>,
    pub environment: Vec<String>,
}

impl ArgumentBlock {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (count, text) = bytes.split_first_chunk()?;
        let count = usize::try_from(i32::from_ne_bytes(*count)).ok()?;
        let mut words = super::words(text).into_iter().skip(1).skip_while(String::is_empty);
        let arguments = words.by_ref().take(count).collect();
        // A process that renames itself leaves gaps, so an empty word is not the end.
        Some(Self { arguments, environment: words.filter(|word| word.contains('=')).collect() })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::ArgumentBlock;

    proptest! {
        #![proptest_config(crate::seeded!(64))]

        #[test]
        fn arguments_are_told_from_the_environment(
            rest in vec("[ -~é]{0,6}", 0..4),
            environment in vec("[A-Z_]{1,6}=[ -~]{0,6}", 0..4),
            padding in 1..9usize,
        ) {
            let arguments = [vec!["python".to_owned()], rest].concat();
            let words = [&arguments[..], &environment].concat().join("\0");
            let text = format!("/usr/bin/python{}{words}\0\0", "\0".repeat(padding));
            let bytes = [&(arguments.len() as i32).to_ne_bytes(), text.as_bytes()].concat();
            prop_assert_eq!(ArgumentBlock::parse(&bytes), Some(ArgumentBlock { arguments, environment }));
            for end in 0..bytes.len() {
                prop_assert_eq!(ArgumentBlock::parse(&bytes[..end]).is_some(), end >= 4);
            }
        }
    }
}
