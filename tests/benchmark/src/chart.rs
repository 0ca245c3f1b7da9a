//! A bar chart of the reading speeds.

/// A schema, and how many times as fast as the fastest pair each way of reading is.
pub type Group = (&'static str, [(&'static str, f64); 3]);

const LEFT: f64 = 170.0;
const WIDTH: f64 = 420.0;
const ROW: usize = 22;

pub fn svg(groups: &[Group]) -> String {
    let longest = groups.iter().flat_map(|group| group.1).map(|bar| bar.1).fold(1.0, f64::max);
    let mut shapes = vec![r#"<text x="12" y="24">Speed of reading, as a multiple of validating and then parsing</text>"#.to_owned()];
    let mut y = 34;
    for (schema, bars) in groups {
        y += ROW;
        shapes.push(format!(r#"<text x="12" y="{y}" font-weight="bold">{schema}</text>"#));
        for ((label, ratio), colour) in bars.iter().zip(["#1a6fb5", "#9aa5b1", "#c9d0d8"]) {
            y += ROW;
            let width = WIDTH * ratio / longest;
            shapes.push(format!(
                r#"<text x="{}" y="{y}" text-anchor="end">{label}</text>"#,
                LEFT - 8.0
            ));
            shapes.push(format!(
                r#"<rect x="{LEFT}" y="{}" width="{width:.0}" height="16" fill="{colour}"/>"#,
                y - 13
            ));
            shapes
                .push(format!(r#"<text x="{:.0}" y="{y}">{ratio:.1}×</text>"#, LEFT + width + 6.0));
        }
        y += 8;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"650\" height=\"{}\" font-family=\"sans-serif\" font-size=\"14\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        y + 8,
        shapes.join("\n"),
    )
}
