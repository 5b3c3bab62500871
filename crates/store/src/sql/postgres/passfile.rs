//! libpq's password file, whose lines are `host:port:database:user:password`.

use std::path::Path;

/// The password of the first line that matches.
pub(super) fn look_up(path: &Path, wanted: [&str; 4]) -> Option<String> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?) & 0o077 != 0 {
        tracing::warn!(?path, "ignoring a password file that others may read; make it mode 600");
        return None;
    }
    find(&std::fs::read_to_string(path).ok()?, wanted)
}

fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    text.lines().map(fields).find_map(|fields| {
        let matches =
            fields.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted);
        fields.into_iter().nth(4).filter(|_| matches)
    })
}

/// A backslash makes the next character plain.
fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut rest) = (Vec::new(), String::new(), line.chars());
    while let Some(character) = rest.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.extend(rest.next()),
            other => field.push(other),
        }
    }
    fields.push(field);
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_whole_line_that_matches_wins() {
        let file =
            "# hosts\r\ndb:5432\r\nother:*:*:*:no\r\ndb:*:games:me:a\\:b\\\\\r\n*:*:*:me:later";
        assert_eq!(find(file, ["db", "5432", "games", "me"]).unwrap(), r"a:b\");
        assert_eq!(find(file, ["db", "5432", "shop", "me"]).unwrap(), "later");
        assert_eq!(find(file, ["db", "5432", "games", "you"]), None);
    }
}
