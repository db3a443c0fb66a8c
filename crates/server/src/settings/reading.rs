//! Reads the settings from the command line and the environment, and says what is wrong with them.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, CommandFactory, FromArgMatches};
use tracing::warn;

use super::Settings;

/// What follows `NOUGHTS_` in the variables of the build and the tests, and in those that Kubernetes adds.
const NOT_SETTINGS: [&str; 9] =
    ["EMBED", "OFFLINE", "SERVER", "TEST_", "TOOLS", "URL", "PORT_", "SERVICE_HOST", "SERVICE_PORT"];

impl Settings {
    /// Ends the program if they are wrong, or if they only ask for help.
    pub fn read() -> Self {
        let command = Self::command().mut_args(|flag| match variable(&flag) {
            Some(name) => flag.env(name).hide_env_values(true),
            None => flag,
        });
        let settings = command.try_get_matches().and_then(|matches| Self::from_arg_matches(&matches));
        settings.unwrap_or_else(|error| without_secrets(with_variable(error)).exit())
    }

    /// A database's variable that is mistyped would otherwise leave the rooms on a disk that does not last.
    pub fn warn_of_unread_variables(&self) {
        let known: Vec<String> = Self::command().get_arguments().map(own_variable).collect();
        for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
            let Some(rest) = name.strip_prefix("NOUGHTS_") else { continue };
            if !known.contains(&name) && !NOT_SETTINGS.iter().any(|other| rest.starts_with(other)) {
                warn!("{name} is not a setting, so it is ignored: --help lists them");
            }
        }
        if self.database.is_none() && env::var_os("DATABASE_URL").is_some() {
            warn!(
                "DATABASE_URL is ignored, and an SQLite file is used: give the address as NOUGHTS_DATABASE"
            );
        }
    }
}

/// `NOUGHTS_MAX_ROOMS` for `--max-rooms`.
fn own_variable(flag: &Arg) -> String {
    format!("NOUGHTS_{}", flag.get_id().as_str().to_ascii_uppercase())
}

/// The variable to read a flag from, unless what it holds is no setting.
fn variable(flag: &Arg) -> Option<String> {
    let own = own_variable(flag);
    let holds_nothing = |name: &str| {
        // Kubernetes sets NOUGHTS_PORT to `tcp://…` for a service that is called noughts.
        env::var(name).is_ok_and(|value| value.is_empty() || value.starts_with("tcp://"))
    };
    match own.as_str() {
        // The store refuses an empty one, which is most likely a secret that did not arrive.
        "NOUGHTS_DATABASE" => Some(own),
        // As hosting platforms give it.
        "NOUGHTS_PORT" if env::var_os(&own).is_none() || holds_nothing(&own) => {
            (!holds_nothing("PORT")).then(|| "PORT".into())
        }
        _ => (!holds_nothing(&own)).then_some(own),
    }
}

/// An error names a flag, which would puzzle someone who typed none.
fn with_variable(mut error: clap::Error) -> clap::Error {
    let named = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let long = named.split(' ').next().and_then(|flag| flag.strip_prefix("--"));
    let command = Settings::command();
    let flag = command.get_arguments().find(|flag| long.is_some() && flag.get_long() == long);
    if let Some(name) = flag.and_then(variable).filter(|name| env::var_os(name).is_some()) {
        error.insert(ContextKind::InvalidArg, ContextValue::String(format!("{named}' or '{name}")));
    }
    error
}

/// An error repeats what was typed, and a database's address in the wrong place may hold a password.
fn without_secrets(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
        if error.get(kind).is_some_and(|typed| may_hold_password(&typed.to_string())) {
            error.insert(kind, ContextValue::String("(not shown, as it may hold a password)".into()));
            let tip = "a database is given as one address, in NOUGHTS_DATABASE: postgres://user@host/name";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
    }
    error
}

/// As `user:password@host` or `password=…` do.
fn may_hold_password(typed: &str) -> bool {
    typed.contains('=') || typed.contains('@') && typed.contains(':')
}
