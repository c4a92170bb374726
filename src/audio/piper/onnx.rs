//! Readies a Piper model. As published, it draws unseeded noise, and does not say how long it made each phoneme.

/// These are the numbers of fields in ONNX's protocol buffers.
const MODEL_GRAPH: u64 = 7;
const GRAPH_NODE: u64 = 1;
const GRAPH_OUTPUT: u64 = 12;
const NODE_OUTPUT: u64 = 2;
const NODE_OPERATOR: u64 = 4;
const NODE_ATTRIBUTE: u64 = 5;
const NAME: u64 = 1;

struct Field<'b> {
    number: u64,
    /// The contents are empty unless the field is a string or a message.
    contents: &'b [u8],
    whole: &'b [u8],
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let digits = bytes.split_off(..=bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?)?;
    Some(digits.iter().rev().fold(0, |value, digit| value << 7 | u64::from(digit & 0x7f)))
}

fn fields(mut message: &[u8]) -> Option<Vec<Field<'_>>> {
    let mut fields = Vec::new();
    while !message.is_empty() {
        let (start, key) = (message, varint(&mut message)?);
        let length = match key & 7 {
            0 => varint(&mut message).map(|_| 0)?,
            1 => 8,
            2 => usize::try_from(varint(&mut message)?).ok()?,
            5 => 4,
            _ => return None,
        };
        let contents = message.split_off(..length).map(|contents| if key & 7 == 2 { contents } else { &[] })?;
        fields.push(Field { number: key >> 3, contents, whole: &start[..start.len() - message.len()] });
    }
    Some(fields)
}

/// Encodes a field that holds bytes. `number` must be below 16.
fn field(number: u64, contents: &[u8]) -> Vec<u8> {
    let (mut bytes, mut length) = (vec![(number << 3 | 2) as u8], contents.len());
    while length >= 0x80 {
        bytes.push(length as u8 | 0x80);
        length >>= 7;
    }
    [&bytes, &[length as u8][..], contents].concat()
}

/// Returns the model with its noise seeded, and with the phonemes' lengths as its last output. They come from its only
/// `Ceil`.
pub(super) fn prepare(model: &[u8]) -> Option<Vec<u8>> {
    let (graphs, others): (Vec<_>, Vec<_>) = fields(model)?.into_iter().partition(|part| part.number == MODEL_GRAPH);
    let (mut graph, mut lengths, mut seed) = (Vec::new(), None, 0.0_f32);
    for part in fields(graphs.first()?.contents)? {
        let node = if part.number == GRAPH_NODE { fields(part.contents)? } else { Vec::new() };
        let text = |number| node.iter().find(|field| field.number == number).map(|field| field.contents);
        if text(NODE_OPERATOR) == Some(b"RandomNormalLike") {
            seed += 1.0;
            // The attribute has a name, a value as a float, and a type.
            let attribute = [&field(NAME, b"seed"), &[0x15][..], &seed.to_le_bytes(), &[0xa0, 0x01, 0x01]].concat();
            graph.extend(field(GRAPH_NODE, &[part.contents, &field(NODE_ATTRIBUTE, &attribute)].concat()));
        } else {
            lengths = lengths.or(text(NODE_OUTPUT).filter(|_| text(NODE_OPERATOR) == Some(b"Ceil")));
            graph.extend_from_slice(part.whole);
        }
    }
    graph.extend(field(GRAPH_OUTPUT, &field(NAME, lengths?)));
    let mut model = field(MODEL_GRAPH, &graph);
    model.splice(..0, others.iter().flat_map(|part| part.whole).copied());
    Some(model)
}

/// Makes a model with Piper's inputs, that makes each phoneme as many samples long as its id and fills them with noise.
#[cfg(test)]
pub(in crate::audio) fn toy_model() -> Vec<u8> {
    let node = |operator: &str, inputs: &[&str], output: &str, attribute: &[u8]| {
        let inputs = inputs.iter().flat_map(|input| field(1, input.as_bytes())).collect();
        let parts = [
            inputs,
            field(NODE_OUTPUT, output.as_bytes()),
            field(NODE_OPERATOR, operator.as_bytes()),
            attribute.to_vec(),
        ];
        field(GRAPH_NODE, &parts.concat())
    };
    let integer = |name: &[u8], value| {
        field(NODE_ATTRIBUTE, &[&field(NAME, name), &[0x18, value, 0xa0, 0x01, 0x02][..]].concat())
    };
    let graph = [
        node("Cast", &["input"], "ids", &integer(b"to", 1)),
        node("Ceil", &["ids"], "lengths", &[]),
        node("ReduceSum", &["lengths"], "total", &[]),
        node("Cast", &["total"], "count", &integer(b"to", 7)),
        node("Shape", &["input_lengths"], "one", &[]),
        node("Reshape", &["count", "one"], "shape", &[]),
        node("ConstantOfShape", &["shape"], "silence", &[]),
        node("RandomNormalLike", &["silence"], "output", &[]),
        ["input", "input_lengths", "scales"].map(|name| field(11, &field(NAME, name.as_bytes()))).concat(),
        field(GRAPH_OUTPUT, &field(NAME, b"output")),
    ];
    // The versions of the format and of the operators come first.
    [vec![0x08, 8], field(8, &[0x10, 15]), field(MODEL_GRAPH, &graph.concat())].concat()
}
