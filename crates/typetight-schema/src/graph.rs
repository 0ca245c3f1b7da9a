//! Cycles in a directed graph whose vertices are `0..edges.len()`.

/// The strongly connected components, each after all those that it reaches (Kosaraju).
pub fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let reversed = reversed(edges);
    let mut finished = Vec::new();
    let mut visited = vec![false; edges.len()];
    (0..edges.len()).for_each(|start| finish_from(start, &reversed, &mut visited, &mut finished));
    let mut visited = vec![false; edges.len()];
    let components = finished.into_iter().rev().map(|start| {
        let mut component = Vec::new();
        finish_from(start, edges, &mut visited, &mut component);
        component
    });
    components.filter(|component| !component.is_empty()).collect()
}

/// Whether each vertex can be reached from one of `starts`.
pub fn reachable(edges: &[Vec<usize>], starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut visited = vec![false; edges.len()];
    starts.into_iter().for_each(|start| finish_from(start, edges, &mut visited, &mut Vec::new()));
    visited
}

pub fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    reversed
}

/// A depth-first search without recursion, which lists each vertex when it is done with it.
fn finish_from(
    start: usize,
    edges: &[Vec<usize>],
    visited: &mut [bool],
    finished: &mut Vec<usize>,
) {
    if std::mem::replace(&mut visited[start], true) {
        return;
    }
    let mut stack = vec![(start, edges[start].iter())];
    while let Some((vertex, targets)) = stack.last_mut() {
        match targets.find(|&&target| !std::mem::replace(&mut visited[target], true)) {
            Some(&target) => stack.push((target, edges[target].iter())),
            None => {
                finished.push(*vertex);
                stack.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn components_come_after_those_they_reach() {
        let mut found = super::components(&[vec![1], vec![2], vec![1, 3], vec![]]);
        found.iter_mut().for_each(|component| component.sort());
        assert_eq!(found, [vec![3], vec![1, 2], vec![0]]);
    }
}
