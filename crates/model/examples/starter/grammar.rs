//! The tables of `assets/drills`, whose README gives their notation.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail, ensure};

pub enum Piece {
    Character(char),
    Either(Vec<Vec<Piece>>),
    Number { least: f64, most: f64, decimals: usize },
    Slot { name: Name, is_reversed: bool },
    Mark { name: Name, inside: Vec<Piece> },
}

/// As in `V1a`: a column, which of its table's drawn rows is meant, and the whole, by which links refer to it.
pub struct Name {
    pub column: String,
    pub row: Option<char>,
    pub whole: String,
}

pub struct Row {
    pub cells: Vec<Vec<Piece>>,
    pub links: Vec<String>,
}

pub struct Table {
    pub columns: Vec<String>,
    /// The field or direction that it is for, if it is not for all.
    pub only_for: Option<String>,
    pub rows: Vec<Row>,
}

pub fn read(folder: &Path) -> Result<Vec<Table>> {
    let mut tables = Vec::<Table>::new();
    for file in ["materials", "quantities", "processes", "tools", "phrases", "sentences"] {
        let source = fs::read_to_string(folder.join(format!("{file}.txt")))?;
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(heading) = line.strip_prefix("= ") {
                let (columns, only_for) = heading.split_once(" for ").map_or((heading, None), |it| (it.0, Some(it.1)));
                let columns = columns.split(' ').map(str::to_owned).collect();
                tables.push(Table { columns, only_for: only_for.map(str::to_owned), rows: Vec::new() });
            } else {
                let table = tables.last_mut().context("a row stands before any heading")?;
                table.rows.extend(rows(line, table.columns.len()).with_context(|| format!("{file}.txt: {line}"))?);
            }
        }
    }
    Ok(tables)
}

fn rows(line: &str, columns: usize) -> Result<Vec<Row>> {
    let (line, links) = line.split_once(" => ").unwrap_or((line, ""));
    let mut rest = line;
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let mut cells = vec![pieces(&mut rest, &[" | ", " ~ "])?];
        while eat(&mut rest, " ~ ") {
            cells.push(pieces(&mut rest, &[" | ", " ~ "])?);
        }
        ensure!(cells.len() == columns, "{} cells for {columns} columns", cells.len());
        rows.push(Row { cells, links: links.split_whitespace().map(str::to_owned).collect() });
        eat(&mut rest, " | ");
    }
    Ok(rows)
}

fn eat(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start).map(|after| *rest = after).is_some()
}

fn until<'a>(rest: &mut &'a str, end: char) -> Result<&'a str> {
    let taken;
    (taken, *rest) = rest.split_once(end).with_context(|| format!("{end:?} is missing"))?;
    Ok(taken)
}

fn pieces(rest: &mut &str, ends: &[&str]) -> Result<Vec<Piece>> {
    let mut found = Vec::new();
    while let Some(next) = rest.chars().next().filter(|_| !ends.iter().any(|end| rest.starts_with(end))) {
        *rest = &rest[next.len_utf8()..];
        found.push(match next {
            '<' => {
                let mut choices = vec![pieces(rest, &["|", ">"])?];
                while eat(rest, "|") {
                    choices.push(pieces(rest, &["|", ">"])?);
                }
                until(rest, '>')?;
                Piece::Either(choices)
            }
            '[' => {
                let mark = Piece::Mark { name: name(until(rest, ' ')?), inside: pieces(rest, &["]"])? };
                until(rest, ']')?;
                mark
            }
            '{' => slot(until(rest, '}')?)?,
            '>' | ']' | '}' | '|' => bail!("a stray {next:?}"),
            '⟦' => Piece::Character('['),
            '⟧' => Piece::Character(']'),
            '␣' => Piece::Character(' '),
            _ => Piece::Character(next),
        });
    }
    Ok(found)
}

fn slot(inside: &str) -> Result<Piece> {
    let Some((least, most)) = inside.split_once("..") else {
        return Ok(Piece::Slot { name: name(inside.trim_start_matches('!')), is_reversed: inside.starts_with('!') });
    };
    let decimals = least.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    Ok(Piece::Number { least: least.parse()?, most: most.parse()?, decimals })
}

fn name(whole: &str) -> Name {
    let (column, row) = whole.split_at(whole.find(|it: char| it.is_ascii_digit()).unwrap_or(whole.len()));
    Name { column: column.to_owned(), row: row.chars().next(), whole: whole.to_owned() }
}
