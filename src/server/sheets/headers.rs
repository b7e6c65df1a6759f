//! Headers that come again further down, perhaps with other columns.

use std::collections::HashMap;

use super::{Reading, about_row, files::Row, names, quoted, shortened};

/// Drops repeated headers, and puts the rows under each in line with the first.
pub fn under_one_header(header: &Row, rows: Vec<Row>, reading: &mut Reading) -> Vec<Row> {
    let places: HashMap<String, usize> =
        header.cells().map(|(column, name)| (name.to_lowercase(), column)).collect();
    let place = |(column, name): (usize, &str)| {
        let is_in_place = header.cell(column).eq_ignore_ascii_case(name);
        let elsewhere = || places.get(&(name.len() < 200).then(|| name.to_lowercase())?).copied();
        Some((column, is_in_place.then_some(column).or_else(elsewhere)?))
    };
    let (mut kept, mut later) = (Vec::with_capacity(rows.len()), None::<Later>);
    for row in rows {
        let repeated: HashMap<usize, usize> = row.cells().filter_map(place).collect();
        let is_name = |(column, cell)| {
            repeated.contains_key(&column) || names::column(cell).is_some() || names::is_other_network(cell)
        };
        let is_most = repeated.len() * 2 > places.len();
        if (is_most && repeated.len() > 2) || ((is_most || repeated.len() > 1) && row.cells().all(is_name)) {
            reading.skipped.push(about_row(row.number, "It repeats the header."));
            later = Later::of(header, row, repeated);
        } else if let Some(later) = &later {
            kept.push(later.align(header, row));
        } else {
            kept.push(row);
        }
    }
    kept
}

struct Later {
    names: Row,
    /// From its columns to the first header's.
    moves: HashMap<usize, usize>,
}

impl Later {
    /// `None` if the rows under it are in line as they are.
    fn of(header: &Row, names: Row, mut moves: HashMap<usize, usize>) -> Option<Self> {
        let holds = |name| names::column(name).map(|(holds, _)| holds);
        for (from, name) in names.cells() {
            if !moves.contains_key(&from)
                && let Some(wanted) = holds(name)
            {
                let is_free = |to: &usize| !moves.values().any(|taken| taken == to);
                let synonym = header.cells().find(|(to, first)| is_free(to) && holds(first) == Some(wanted));
                moves.extend(synonym.map(|(to, _)| (from, to)));
            }
        }
        let is_in_line = names.cells().all(|(column, _)| moves.get(&column) == Some(&column));
        (!is_in_line).then_some(Self { names, moves })
    }

    fn align(&self, header: &Row, row: Row) -> Row {
        let mut aligned = Row::numbered(row.number);
        for (column, cell) in row.cells() {
            let name = self.names.cell(column);
            let is_unnamed = name.is_empty() && header.cell(column).is_empty();
            let to = self.moves.get(&column).copied().or(is_unnamed.then_some(column));
            if let Some(to) = to.filter(|to| aligned.cell(*to).is_empty()) {
                aligned.fill(to, cell);
            } else {
                let name = if name.is_empty() { names::letter(column) } else { shortened(name, 60) };
                let warning = format!(
                    "The column {} has no place under the first header, and goes to the notes.",
                    quoted(&name)
                );
                aligned.set_aside(Some(format!("{name}: {cell}")), warning);
            }
        }
        aligned.asides.extend(row.asides);
        aligned.spans = row.spans;
        aligned.spans.retain(|span| span.clone().all(|column| self.moves.get(&column) == Some(&column)));
        aligned
    }
}
