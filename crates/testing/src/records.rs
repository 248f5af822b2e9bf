//! Positions with known probabilities, from the folder of outside test data.

use std::path::PathBuf;

use minefinder_board::Position;

pub struct Record {
    pub name: String,
    pub position: Position,
    /// Each cell's probability in reading order, if any method has found them.
    pub answer: Option<Vec<Option<f64>>>,
}

pub fn read(file: &str) -> Vec<Record> {
    let folder = PathBuf::from(std::env::var_os("MINEFINDER_SHARED").expect("MINEFINDER_SHARED names the folder"));
    let record = |line: &str| {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let rows: Vec<String> = serde_json::from_value(record["rows"].clone()).unwrap();
        let answer: Option<Vec<Vec<Option<f64>>>> = serde_json::from_value(record["p"].clone()).unwrap();
        Record {
            name: record["name"].as_str().unwrap().to_owned(),
            position: Position::from_rows(&rows, record["mines"].as_u64().map(|mines| mines as usize)).unwrap(),
            answer: answer.map(|rows| rows.concat()),
        }
    };
    std::fs::read_to_string(folder.join("data").join(file)).unwrap().lines().map(record).collect()
}
