//! Lets serde read typed data (templates, idioms, the kit) from the tree, with the same leniency and carets as levels.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::{Node, Value, keyword};
use crate::base::diagnostic::{Diagnostic, Span, Spanned};

impl Node {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        seeded(PhantomData, self).map_err(|Fault(diagnostic)| diagnostic)
    }
}

#[derive(Debug)]
pub(crate) struct Fault(Diagnostic);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.message())
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Diagnostic::error(message.to_string()))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self(Diagnostic::error(format!("unknown key `{key}`")).suggest(key, known.iter().copied()))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self(Diagnostic::error(format!("unknown word `{word}`")).suggest(word, known.iter().copied()))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Diagnostic::error(format!("the key `{key}` is missing")).hint(format!("add `{key}: …`")))
    }
}

fn seeded<'de, S: DeserializeSeed<'de>>(seed: S, node: &Node) -> Result<S::Value, Fault> {
    seed.deserialize(node).map_err(|Fault(error)| Fault(error.within(&node.span)))
}

const SPANNED: &str = "levelboard::Spanned";

thread_local! {
    /// Serde's data model has no room for a span, so it travels beside the call.
    static CURRENT_SPAN: RefCell<Option<Span>> = const { RefCell::new(None) };
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WithSpan<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for WithSpan<T> {
            type Value = Spanned<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value from a YAML file")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Spanned<T>, D::Error> {
                let span = CURRENT_SPAN.take().ok_or_else(|| de::Error::custom("the value has no place"))?;
                Ok(Spanned { value: T::deserialize(inner)?, span })
            }
        }
        deserializer.deserialize_newtype_struct(SPANNED, WithSpan(PhantomData))
    }
}

macro_rules! read_as {
    ($read:ident, $visit:ident, $convert:expr, $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit($convert(self.$read().map_err(Fault)?))
        }
    )*};
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Fault;

    read_as!(flag, visit_bool, bool::from, deserialize_bool);
    read_as!(number, visit_f64, |number: f64| number.clamp(-1e6, 1e6), deserialize_f32 deserialize_f64);
    read_as!(integer, visit_i64, i64::from, deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    read_as!(text, visit_str, std::convert::identity, deserialize_str deserialize_string deserialize_char);
    read_as!(text, visit_string, keyword, deserialize_identifier);
    read_as!(entries, visit_map, Pairs::new, deserialize_map);
    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct tuple_struct ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            Value::Scalar { .. } => self.deserialize_str(visitor),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Fault> {
        if name == SPANNED {
            CURRENT_SPAN.set(Some(self.span.clone()));
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(Items(self.items().iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        let found = self.items().len();
        if found != length {
            return Err(de::Error::custom(format!("expected a list of {length} values, found {found}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_map(visitor)
    }

    /// A variant is a bare word, or a mapping with its name as the only key.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match &self.value {
            Value::Map(entries) if entries.len() == 1 => {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(Pairs::new(entries)))
            }
            _ => visitor.visit_enum(keyword(self.text().map_err(Fault)?).into_deserializer()),
        }
    }
}

struct Items<'a>(std::slice::Iter<'a, Node>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.0.next().map(|node| seeded(seed, node)).transpose()
    }
}

struct Pairs<'a> {
    rest: std::slice::Iter<'a, (Node, Node)>,
    value: Option<&'a Node>,
}

impl<'a> Pairs<'a> {
    fn new(entries: &'a [(Node, Node)]) -> Self {
        Self { rest: entries.iter(), value: None }
    }
}

impl<'de> de::MapAccess<'de> for Pairs<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(value);
        seeded(seed, key).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        seeded(seed, self.value.take().ok_or_else(|| de::Error::custom("a value without a key"))?)
    }
}
