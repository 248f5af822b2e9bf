use std::fs;

use minefinder_board::Level;
use minefinder_play::{Category, Records, Score};

use crate::folder::{Store, StoreError, write};

const EXPERT: Category = Category { level: Level::EXPERT, no_guess: false };

fn score(millis: u64) -> Score {
    Score { millis, bbbv: 150, clicks: 200, ended: 1_709_164_800, seed: None, dealt: None, guesses: None }
}

fn no_warning(error: StoreError) {
    panic!("{error}");
}

fn win(store: &Store, millis: u64, warn: &mut impl FnMut(StoreError)) -> Result<Option<usize>, StoreError> {
    store.update(Records::FILE, warn, |records: &mut Records| records.add(EXPERT, Some(score(millis))))
}

#[test]
fn games_at_once_lose_no_record() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|millis| _ = win(&store, millis, &mut no_warning).unwrap()));
        }
    });
    assert_eq!(store.load::<Records>(Records::FILE, &mut no_warning).of(EXPERT).won, 40);
}

#[test]
fn each_damaged_file_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    for (number, damage) in (1..).zip(["", "{\"version\":1,\"levels\":[{\"lev", "{\"version\":1,\"levels\":7}", "\0\0"])
    {
        fs::write(folder.path().join(Records::FILE), damage).unwrap();
        let mut warnings = Vec::new();
        assert_eq!(win(&store, 5, &mut |error| warnings.push(error.to_string())).unwrap(), Some(1));
        let aside = format!("records.damaged-{number}");
        assert!(warnings.len() == 1 && warnings[0].contains(&aside), "{warnings:?}");
        assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), damage);
    }
}

#[test]
fn a_file_that_cannot_be_replaced_stays_whole_and_readable() {
    // A folder in the way fails for every user, the superuser included.
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    win(&store, 5, &mut no_warning).unwrap();
    fs::remove_file(folder.path().join("records.lock")).unwrap();
    fs::create_dir(folder.path().join("records.lock")).unwrap();
    assert!(matches!(win(&store, 4, &mut no_warning), Err(StoreError::Unwritable { .. })));
    assert_eq!(store.load::<Records>(Records::FILE, &mut no_warning).of(EXPERT).best, [score(5)]);
}

#[test]
fn a_newer_format_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, newer) = (folder.path().join(Records::FILE), "{\"version\":2,\"tables\":{}}");
    fs::write(&path, newer).unwrap();
    assert!(matches!(win(&Store::at(folder.path()), 5, &mut no_warning), Err(StoreError::Newer { version: 2, .. })));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn reads_the_first_format_as_an_editor_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = "\u{feff}{\"version\": 1,\r\n\"levels\": [{\"level\": \"30x16x99\", \"no_guess\": false, \"played\": 3, \
        \"won\": 1, \"streak\": 0, \"best_streak\": 1, \"millis\": 9, \"3bv\": 150, \"clicks\": 200, \"best\": \
        [{\"millis\": 9, \"3bv\": 150, \"clicks\": 200, \"ended\": 1709164800, \"seed\": null}]}]}\r\n";
    fs::write(folder.path().join(Records::FILE), file).unwrap();
    let mut records: Records = Store::at(folder.path()).load(Records::FILE, &mut no_warning);
    assert_eq!(records.of(EXPERT).best, [score(9)]);
}

#[test]
fn a_save_belongs_to_one_game_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let claim = || store.claim_save(&mut no_warning, |_: &Records| true);
    let slot = store.new_slot().unwrap();
    write(slot.path(), &Records::default()).unwrap();
    assert!(claim().is_none());
    drop(slot);
    let (slot, _) = claim().unwrap();
    assert!(claim().is_none());
    slot.discard().unwrap();
    assert!(claim().is_none());
}
