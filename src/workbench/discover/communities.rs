//! Finds the communities of a weighted graph by the Louvain method, which also finds their number.

const MAX_SWEEPS: usize = 30;

/// For each node, its neighbours with the links' weights. Each link is listed from both ends.
pub struct Graph(Vec<Vec<(usize, f64)>>);

impl Graph {
    /// Links that join the same two nodes add up.
    pub fn new(nodes: usize, links: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let mut lists = vec![Vec::new(); nodes];
        for (from, to, weight) in links {
            lists[from].push((to, weight));
            lists[to].push((from, weight));
        }
        for list in &mut lists {
            list.sort_by_key(|&(to, _)| to);
            list.dedup_by(|next, kept| {
                let is_same = next.0 == kept.0;
                kept.1 += if is_same { next.1 } else { 0.0 };
                is_same
            });
        }
        Self(lists)
    }

    /// Each node's community, numbered from 0. A higher `resolution` gives smaller ones.
    pub fn communities(&self, resolution: f64) -> Vec<usize> {
        let mut communities: Vec<usize> = (0..self.0.len()).collect();
        let count = self.improve(&mut communities, resolution);
        if count == self.0.len() {
            return communities;
        }
        let links = self.0.iter().enumerate().flat_map(|(from, list)| {
            let communities = &communities;
            list.iter()
                .map(move |&(to, weight)| (communities[from], communities[to], weight / 2.0))
        });
        let merged = Self::new(count, links).communities(resolution);
        communities.iter_mut().for_each(|c| *c = merged[*c]);
        // A node may have ended up in the wrong place by travelling with its neighbours.
        self.improve(&mut communities, resolution);
        communities
    }

    /// Moves single nodes while that raises the modularity. Returns the number of communities.
    fn improve(&self, communities: &mut [usize], resolution: f64) -> usize {
        let degree = |list: &Vec<(usize, f64)>| list.iter().map(|link| link.1).sum();
        let degrees: Vec<f64> = self.0.iter().map(degree).collect();
        let by_chance = resolution / degrees.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mut sizes = vec![0.0; degrees.len()];
        for (&community, degree) in communities.iter().zip(&degrees) {
            sizes[community] += degree;
        }
        let mut order: Vec<usize> = (0..degrees.len()).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut order);
        let mut pulls = vec![0.0; degrees.len()];
        for _ in 0..MAX_SWEEPS {
            let mut moved = false;
            for &node in &order {
                let (home, links) = (communities[node], &self.0[node]);
                sizes[home] -= degrees[node];
                for &(to, weight) in links.iter().filter(|link| link.0 != node) {
                    pulls[communities[to]] += weight;
                }
                let gain = |c: usize| pulls[c] - by_chance * degrees[node] * sizes[c];
                let near = links.iter().map(|&(to, _)| communities[to]);
                let best = near.fold(home, |best, c| if gain(c) > gain(best) { c } else { best });
                links
                    .iter()
                    .for_each(|&(to, _)| pulls[communities[to]] = 0.0);
                sizes[best] += degrees[node];
                communities[node] = best;
                moved |= best != home;
            }
            if !moved {
                break;
            }
        }
        renumber(communities)
    }
}

fn renumber(communities: &mut [usize]) -> usize {
    let (mut numbers, mut count) = (vec![None; communities.len()], 0);
    for community in communities {
        *community = *numbers[*community].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    count
}
