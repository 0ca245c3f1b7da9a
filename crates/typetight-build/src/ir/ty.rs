//! A use of a type, as in a field or a variant.

use super::TypeId;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Ty {
    Any,
    Never,
    Null,
    Bool,
    U64,
    I64,
    /// An integer of 8, 16 or 32 bits.
    Narrow {
        bits: u32,
        is_signed: bool,
    },
    Integer,
    Number,
    F64,
    String,
    Named(TypeId),
    /// A value or `null`.
    Nullable(Box<Ty>),
    Vec(Box<Ty>),
    Array(Box<Ty>, usize),
    /// With the type of its keys, unless that is `String`.
    Map(Option<TypeId>, Box<Ty>),
    Loose(Box<Ty>),
    Boxed(Box<Ty>),
}

impl Ty {
    pub fn nullable(self) -> Self {
        match self {
            Self::Never | Self::Null => Self::Null,
            Self::Any | Self::Nullable(_) => self,
            _ => Self::Nullable(Box::new(self)),
        }
    }

    pub fn is_only_null(&self) -> bool {
        match self {
            Self::Nullable(inner) => **inner == Self::Never,
            other => *other == Self::Null,
        }
    }

    pub fn parameter(&self) -> Option<&Self> {
        match self {
            Self::Nullable(inner)
            | Self::Vec(inner)
            | Self::Array(inner, _)
            | Self::Map(_, inner)
            | Self::Loose(inner)
            | Self::Boxed(inner) => Some(inner),
            _ => None,
        }
    }

    pub fn parameter_mut(&mut self) -> Option<&mut Self> {
        match self {
            Self::Nullable(inner)
            | Self::Vec(inner)
            | Self::Array(inner, _)
            | Self::Map(_, inner)
            | Self::Loose(inner)
            | Self::Boxed(inner) => Some(inner),
            _ => None,
        }
    }

    /// The name of a type without parameters that is built into Rust or the runtime.
    pub fn plain_name(&self) -> Option<String> {
        let name = match self {
            Self::Any => "Value",
            Self::Never => "Never",
            Self::Null => "()",
            Self::Bool => "bool",
            Self::U64 => "u64",
            Self::I64 => "i64",
            Self::F64 => "f64",
            Self::Narrow { bits, is_signed } => {
                return Some(format!("{}{bits}", if *is_signed { 'i' } else { 'u' }));
            }
            Self::Integer => "Integer",
            Self::Number => "Number",
            Self::String => "String",
            Self::Named(_)
            | Self::Nullable(_)
            | Self::Vec(_)
            | Self::Array(..)
            | Self::Map(..)
            | Self::Loose(_)
            | Self::Boxed(_) => return None,
        };
        Some(name.into())
    }

    /// The least and the greatest value of an integer type.
    pub fn range(&self) -> Option<(i128, i128)> {
        Some(match *self {
            Self::U64 => (0, u64::MAX.into()),
            Self::I64 => (i64::MIN.into(), i64::MAX.into()),
            Self::Integer => (i64::MIN.into(), u64::MAX.into()),
            Self::Narrow { bits, is_signed: true } => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
            Self::Narrow { bits, is_signed: false } => (0, (1 << bits) - 1),
            _ => return None,
        })
    }

    /// This type, and then each parameter in it.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ty| ty.parameter())
    }

    /// The generated type that this one is built on.
    pub fn named(&self) -> Option<TypeId> {
        match self.layers().last() {
            Some(Self::Named(id)) => Some(*id),
            _ => None,
        }
    }

    /// The generated types in it, the keys of maps too.
    pub fn type_ids(&self) -> impl Iterator<Item = TypeId> {
        self.layers().filter_map(|layer| {
            if let Self::Named(id) | Self::Map(Some(id), _) = layer { Some(*id) } else { None }
        })
    }

    /// Puts other types in the place of the generated ones in it.
    pub fn renumber(&mut self, new: &impl Fn(TypeId) -> TypeId) {
        if let Self::Named(id) | Self::Map(Some(id), _) = self {
            *id = new(*id);
        }
        if let Some(inner) = self.parameter_mut() {
            inner.renumber(new);
        }
    }

    /// The generated type that this one is, apart from `null`.
    pub fn solid(&self) -> Option<TypeId> {
        match self {
            Self::Named(id) => Some(*id),
            Self::Nullable(inner) => inner.solid(),
            _ => None,
        }
    }

    /// The generated type that this one holds without a pointer.
    pub fn inline(&self) -> Option<TypeId> {
        self.named().filter(|_| {
            self.layers().all(|layer| {
                matches!(
                    layer,
                    Self::Nullable(_) | Self::Loose(_) | Self::Array(..) | Self::Named(_)
                )
            })
        })
    }
}
