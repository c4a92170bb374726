//! The boxes of an MP4 file that its tracks have in common.

pub(super) const MATRIX: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];

pub(super) fn atom(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 8).to_be_bytes()[..], kind, &body].concat()
}

pub(super) fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// `clock` is the track's ticks in a second, `header` the box for its kind, and `tables` the boxes that list its
/// samples.
pub(super) fn media(kind: &[u8; 4], clock: u32, duration: u32, header: &[u8], tables: &[Vec<u8>]) -> Vec<u8> {
    let source = atom(b"dinf", &[&atom(b"dref", &[&words(&[0, 1]), &atom(b"url ", &[&words(&[1])])])]);
    let parts = [
        // The track's language is "und", for undetermined.
        atom(b"mdhd", &[&words(&[0, 0, 0, clock, duration, 0x55c4 << 16])]),
        atom(b"hdlr", &[&[0; 8], kind, &[0; 12], b"levelboard\0"]),
        atom(b"minf", &[header, &source, &atom(b"stbl", &[&tables.concat()])]),
    ];
    atom(b"mdia", &[&parts.concat()])
}

/// A sample table says where a track's samples lie in the file.
#[derive(Default)]
pub(super) struct SampleTable {
    lengths: Vec<u32>,
    /// A chunk is some samples that lie together. It is given by where they start, and how many they are.
    chunks: Vec<(u64, u32)>,
    end: u64,
}

impl SampleTable {
    /// Each chunk adds at most so many bytes to `tables`.
    pub const BYTES_PER_CHUNK: usize = 20;

    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    pub fn add(&mut self, start: u64, length: usize) {
        match self.chunks.last_mut().filter(|_| start == self.end) {
            Some((_, count)) => *count += 1,
            None => self.chunks.push((start, 1)),
        }
        self.lengths.push(length as u32);
        self.end = start + length as u64;
    }

    pub fn tables(&self) -> Vec<u8> {
        let mut runs = Vec::from_iter((1..).zip(&self.chunks).map(|(number, &(_, count))| [number, count, 1]));
        runs.dedup_by_key(|&mut [_, count, _]| count);
        let (head, starts) = (words(&[0, self.chunks.len() as u32]), self.chunks.iter().map(|&(start, _)| start));
        let offsets = match starts.clone().map(u32::try_from).collect::<Result<Vec<_>, _>>() {
            Ok(starts) => atom(b"stco", &[&head, &words(&starts)]),
            Err(_) => atom(b"co64", &[&head, &Vec::from_iter(starts.flat_map(u64::to_be_bytes))]),
        };
        let runs = atom(b"stsc", &[&words(&[0, runs.len() as u32]), &words(runs.as_flattened())]);
        [runs, atom(b"stsz", &[&words(&[0, 0, self.count() as u32]), &words(&self.lengths)]), offsets].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_share_a_chunk_and_offsets_past_four_gigabytes_are_wide() {
        let mut places = SampleTable::default();
        [(100, 5), (105, 6), (200, 7), (207, 8), (1 << 32, 9)]
            .into_iter()
            .for_each(|(start, length)| places.add(start, length));
        let expected = [
            atom(b"stsc", &[&words(&[0, 2, 1, 2, 1, 3, 1, 1])]),
            atom(b"stsz", &[&words(&[0, 0, 5, 5, 6, 7, 8, 9])]),
            atom(b"co64", &[&words(&[0, 3, 0, 100, 0, 200, 1, 0])]),
        ];
        assert_eq!(places.tables(), expected.concat());
    }
}
