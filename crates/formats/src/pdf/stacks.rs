//! Lines into stacks, each a run of lines of one size down one column, and stacks into reading order.

use super::{
    fonts::Face,
    lines::Line,
    measure::{Area, commonest, is_same_size, median},
    rows::LOOK_BACK,
};

/// How the paper's running text is set.
#[derive(Clone, Copy)]
pub struct Body {
    pub size: f32,
    pub face: Face,
    /// From one baseline to the next, in sizes.
    pub leading: f32,
}

impl Body {
    pub fn of(sheets: &[Vec<Line>]) -> Self {
        let all: Vec<&Line> = sheets.iter().flatten().collect();
        // Small letters in long lines are the mark of running text, against references, tables and charts.
        let weight = |line: &Line| match line.text.len() > 30 && line.gaps() == 0 {
            true => {
                line.text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count().pow(2) as f32
                    / line.text.len() as f32
            }
            false => 0.001,
        };
        let size = commonest(all.iter().map(|line| ((line.size * 10.0).round() as u32, weight(line)))).unwrap_or(100)
            as f32
            / 10.0;
        let mut in_body: Vec<&Line> = all.into_iter().filter(|line| is_same_size(line.size, size)).collect();
        let face = commonest(in_body.iter().map(|line| (line.face, weight(line)))).unwrap_or_default();
        in_body.sort_by_key(|line| (line.frame.page, line.drawn));
        let steps = in_body.windows(2).map(|pair| (pair[1].baseline - pair[0].baseline) / size);
        Self { size, face, leading: median(steps.filter(|step| (0.9..2.6).contains(step))).max(1.0) }
    }
}

pub struct Stack {
    pub lines: Vec<Line>,
    pub area: Area,
}

/// A sheet's stacks in reading order. The lines come from the top down.
pub fn stacks(lines: Vec<Line>, body: Body) -> Vec<Stack> {
    let below = links(&lines, body);
    let mut lines: Vec<Option<Line>> = lines.into_iter().map(Some).collect();
    let mut stacks = Vec::new();
    for first in 0..lines.len() {
        let chain = std::iter::successors(Some(first), |&index| below[index]);
        let lines: Vec<Line> = chain.map_while(|index| lines[index].take()).collect();
        if let Some(area) = lines.iter().map(Line::area).reduce(Area::join) {
            stacks.push(Stack { lines, area });
        }
    }
    order(stacks, body, 0)
}

/// For each line, the one that follows it. Where a line lies over or under two columns, its stack ends.
fn links(lines: &[Line], body: Body) -> Vec<Option<usize>> {
    let (mut above, mut below) = (vec![Vec::new(); lines.len()], vec![Vec::new(); lines.len()]);
    for (index, line) in lines.iter().enumerate() {
        let leading = if line.size > 0.8 * body.size { body.leading.max(1.3) } else { 1.3 };
        for earlier in (index.saturating_sub(LOOK_BACK)..index).rev() {
            let other = &lines[earlier];
            let step = (line.baseline - other.baseline) / line.size;
            let is_hidden = above[index]
                .first()
                .is_some_and(|&nearest: &usize| lines[nearest].baseline - other.baseline > 0.5 * line.size);
            if (0.6..1.3 * leading).contains(&step)
                && !is_hidden
                && is_same_size(line.size, other.size)
                && other.area().shares_column_with(line.area())
            {
                above[index].push(earlier);
                below[earlier].push(index);
            }
        }
    }
    below.iter().map(|next| next.first().copied().filter(|&first| next.len() == 1 && above[first].len() == 1)).collect()
}

/// Reads bands from the top down, and the columns of each from left to right.
fn order(stacks: Vec<Stack>, body: Body, depth: usize) -> Vec<Stack> {
    let mut parts = join_bands(cut(stacks, |area| (area.top, area.bottom)), body);
    if parts.len() == 1 {
        parts = cut(parts.remove(0), |area| (area.left, area.right));
    }
    if parts.len() == 1 || depth > 12 {
        let mut tangled: Vec<Stack> = parts.into_iter().flatten().collect();
        tangled.sort_by_key(|stack| stack.lines[0].drawn);
        return tangled;
    }
    parts.into_iter().flat_map(|part| order(part, body, depth + 1)).collect()
}

/// Parts stacks wherever none of them crosses, along one axis.
fn cut(mut stacks: Vec<Stack>, extent: fn(Area) -> (f32, f32)) -> Vec<Vec<Stack>> {
    stacks.sort_by(|one, other| extent(one.area).0.total_cmp(&extent(other.area).0));
    let (mut parts, mut reached) = (Vec::<Vec<Stack>>::new(), f32::MIN);
    for stack in stacks {
        let (start, end) = extent(stack.area);
        match parts.last_mut() {
            Some(part) if start < reached => part.push(stack),
            _ => parts.push(vec![stack]),
        }
        reached = reached.max(end);
    }
    parts
}

/// Columns that chance to have a gap at the same height are still read down, so bands that share a gutter are
/// joined again. A wide gap stays if the file itself drew all that is above it first.
fn join_bands(bands: Vec<Vec<Stack>>, body: Body) -> Vec<Vec<Stack>> {
    let mut joined: Vec<Vec<Stack>> = Vec::new();
    for mut band in bands {
        while let Some(upper) = joined
            .pop_if(|upper| upper.len() < 200 && share_gutter(upper, &band) && !is_read_before(upper, &band, body))
        {
            band.splice(..0, upper);
        }
        joined.push(band);
    }
    joined
}

fn share_gutter(upper: &[Stack], lower: &[Stack]) -> bool {
    let mut areas: Vec<Area> = upper.iter().chain(lower).map(|stack| stack.area).collect();
    areas.sort_by(|one, other| one.left.total_cmp(&other.left));
    let mut reached = areas[0].right;
    areas.iter().any(|area| {
        let is_clear = area.left >= reached;
        reached = reached.max(area.right);
        is_clear
    })
}

fn is_read_before(upper: &[Stack], lower: &[Stack], body: Body) -> bool {
    let bottom = upper.iter().map(|stack| stack.area.bottom).fold(f32::MIN, f32::max);
    let drawn = |stacks: &[Stack]| {
        stacks
            .iter()
            .filter(|stack| stack.lines[0].size > 0.96 * body.size)
            .map(|stack| stack.lines[0].drawn)
            .collect::<Vec<_>>()
    };
    let (last_above, first_below) = (
        drawn(upper).into_iter().max(),
        drawn(lower).into_iter().min().or(lower.iter().map(|stack| stack.lines[0].drawn).min()),
    );
    lower[0].area.top - bottom > 2.0 * body.size
        && last_above.zip(first_below).is_some_and(|(above, below)| above < below)
}
