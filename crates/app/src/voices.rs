//! Which of a device's voices reads aloud.

/// A voice, as the browser describes it.
pub struct Voice {
    /// A language tag. Android writes these with underscores.
    pub language: String,
    /// Any other sends what it says to a server, and is silent offline.
    pub is_on_device: bool,
    pub is_default: bool,
}

/// The index of the best voice on the device for one of our languages: one of its region, and then the default.
pub fn pick(language: &str, voices: &[Voice]) -> Option<usize> {
    let wanted = if language == "zh-Hans" { "zh-cn".into() } else { language.to_ascii_lowercase() };
    let merit = |voice: &Voice| {
        let tag = voice.language.to_ascii_lowercase().replace('_', "-");
        // Hong Kong's voices speak Cantonese.
        let speaks_it = tag.split('-').next() == wanted.split('-').next() && tag != "zh-hk";
        (voice.is_on_device && speaks_it).then_some((tag == wanted, voice.is_default))
    };
    // Of equals, the first.
    (0..voices.len())
        .rev()
        .filter(|&index| merit(&voices[index]).is_some())
        .max_by_key(|&index| merit(&voices[index]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_voice_on_the_device_and_of_the_language_is_used() {
        let voices = [
            ("de-DE", false, false),
            ("en-GB", true, false),
            ("en-US", true, true),
            ("pt-PT", true, false),
            ("pt_BR", true, false),
            ("zh-HK", true, false),
            ("zh-TW", true, false),
            ("fr-FR", true, false),
            ("fr-CA", true, false),
            ("arn-CL", true, false),
        ];
        let voices = voices.map(|(tag, is_on_device, is_default)| Voice {
            language: tag.into(),
            is_on_device,
            is_default,
        });
        assert_eq!(
            ["de", "en", "pt-BR", "zh-Hans", "fr", "ar"].map(|language| pick(language, &voices)),
            [None, Some(2), Some(4), Some(6), Some(7), None]
        );
    }
}
