//! A move's memory as plain data. Godot's own `bytes_to_var()` is not used on whole values, since it
//! makes an object of an object's id, and logs errors for bad bytes.

use godot::global::{bytes_to_var, str_to_var, type_convert, type_string, var_to_bytes};
use godot::prelude::*;
use traversal_core::save::{MAX_DEPTH, Plain};

/// The most values in one move's memory, those inside arrays and dictionaries included.
pub const MAX_VALUES: usize = 4096;

/// The bytes before a value's own in Godot's encoding.
const HEADER: usize = 4;

/// What is wrong with a memory, and the keys and indices that lead there.
pub struct NotPlain {
    pub path: String,
    pub problem: String,
}

impl NotPlain {
    fn new(problem: String) -> Self {
        Self { path: String::new(), problem }
    }
}

pub fn save(memory: &AnyDictionary) -> Result<Plain, NotPlain> {
    encode(&memory.to_variant(), MAX_DEPTH, &mut { MAX_VALUES })
}

/// `None` for data that `save` does not make.
pub fn load(saved: &Plain) -> Option<AnyDictionary> {
    decode(saved)?.try_to().ok()
}

/// From Vector2 to Color: those with a fixed number of numbers.
fn is_math(kind: VariantType) -> bool {
    (VariantType::VECTOR2.ord..=VariantType::COLOR.ord).contains(&kind.ord)
}

/// What a packed array other than one of bytes holds.
fn element_of(packed: VariantType) -> Option<VariantType> {
    Some(match packed {
        VariantType::PACKED_INT32_ARRAY | VariantType::PACKED_INT64_ARRAY => VariantType::INT,
        VariantType::PACKED_FLOAT32_ARRAY | VariantType::PACKED_FLOAT64_ARRAY => VariantType::FLOAT,
        VariantType::PACKED_STRING_ARRAY => VariantType::STRING,
        VariantType::PACKED_VECTOR2_ARRAY => VariantType::VECTOR2,
        VariantType::PACKED_VECTOR3_ARRAY => VariantType::VECTOR3,
        VariantType::PACKED_VECTOR4_ARRAY => VariantType::VECTOR4,
        VariantType::PACKED_COLOR_ARRAY => VariantType::COLOR,
        _ => return None,
    })
}

fn is_plain(kind: VariantType) -> bool {
    let refers =
        [VariantType::RID, VariantType::OBJECT, VariantType::CALLABLE, VariantType::SIGNAL];
    (0..VariantType::MAX.ord).contains(&kind.ord) && !refers.contains(&kind)
}

fn name_of(kind: VariantType) -> GString {
    if kind == VariantType::NIL { "Variant".into() } else { type_string(kind.ord.into()) }
}

/// The methods that give a container's element types.
fn type_getters(container: VariantType) -> &'static [&'static str] {
    match container {
        VariantType::ARRAY => &["get_typed_builtin"],
        VariantType::DICTIONARY => &["get_typed_key_builtin", "get_typed_value_builtin"],
        _ => &[],
    }
}

/// A container's `integers` are its element types, and a dictionary's `items` are keys and values in turn.
fn encode(value: &Variant, depth: usize, room: &mut usize) -> Result<Plain, NotPlain> {
    let kind = value.get_type();
    *room = room.checked_sub(1).ok_or_else(|| {
        NotPlain::new(format!("is past the {MAX_VALUES} values that a memory has at most"))
    })?;
    if depth == 0 {
        return Err(NotPlain::new(format!("is over {MAX_DEPTH} levels deep, or holds itself")));
    }
    let integers: Vec<i64> =
        type_getters(kind).iter().map(|it| value.call(*it, &[]).to()).collect();
    let element_kinds = integers.iter().map(|&ord| VariantType { ord: ord as i32 });
    if let Some(bad) = element_kinds.chain([kind]).find(|kind| !is_plain(*kind)) {
        return Err(NotPlain::new(format!("is not plain data: it has the type {}", name_of(bad))));
    }
    let mut plain = Plain { kind: kind.ord as u32, integers, ..Plain::default() };
    let mut add = |key: &Variant, item: &Variant| {
        let encoded = encode(item, depth - 1, room)
            .map_err(|inner| NotPlain { path: format!("[{key}]{}", inner.path), ..inner });
        encoded.map(|item| plain.items.push(item))
    };
    match kind {
        VariantType::NIL => {}
        VariantType::BOOL => plain.integers.push(value.booleanize().into()),
        VariantType::INT => plain.integers.push(value.to()),
        VariantType::FLOAT => plain.numbers.push(value.to()),
        VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH => {
            plain.text = value.stringify().into()
        }
        VariantType::PACKED_BYTE_ARRAY => plain.bytes = value.to::<PackedByteArray>().to_vec(),
        VariantType::DICTIONARY => {
            for (key, item) in value.to::<AnyDictionary>().iter_shared() {
                add(&key, &key)?;
                add(&key, &item)?;
            }
        }
        _ if is_math(kind) => plain.bytes = var_to_bytes(value).as_slice()[HEADER..].into(),
        _ => {
            let items = type_convert(value, VariantType::ARRAY.ord.into()).to::<AnyArray>();
            for (index, item) in (0..).zip(items.iter_shared()) {
                add(&i64::to_variant(&index), &item)?;
            }
        }
    }
    Ok(plain)
}

fn decode(plain: &Plain) -> Option<Variant> {
    let kind_of =
        |ord: i64| Some(VariantType { ord: ord.try_into().ok()? }).filter(|it| is_plain(*it));
    let kind = kind_of(plain.kind.into())?;
    let converted = |value: Variant| type_convert(&value, kind.ord.into());
    let items: Vec<Variant> = plain.items.iter().map(decode).collect::<Option<_>>()?;
    let fits = |item: &Variant, kind| kind == VariantType::NIL || item.get_type() == kind;
    Some(match kind {
        VariantType::NIL => Variant::nil(),
        VariantType::BOOL | VariantType::INT => converted(plain.integers.first()?.to_variant()),
        VariantType::FLOAT => plain.numbers.first()?.to_variant(),
        VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH => {
            // Godot logs an error for these.
            let is_bad_path = kind == VariantType::NODE_PATH && plain.text.contains("::");
            (!plain.text.contains('\0') && !is_bad_path)
                .then(|| converted(plain.text.to_variant()))?
        }
        VariantType::PACKED_BYTE_ARRAY => PackedByteArray::from(&plain.bytes[..]).to_variant(),
        VariantType::ARRAY | VariantType::DICTIONARY => {
            let kinds: Vec<_> =
                plain.integers.iter().map(|&ord| kind_of(ord)).collect::<Option<_>>()?;
            let width = type_getters(kind).len();
            let is_sound = kinds.len() == width
                && items.len().is_multiple_of(width)
                && items.iter().zip(kinds.iter().cycle()).all(|(item, &kind)| fits(item, kind));
            let container = is_sound.then(|| empty_container(kind, &kinds))?;
            for entry in items.chunks(width) {
                container.call(if width == 1 { "append" } else { "set" }, entry);
            }
            container
        }
        _ if is_math(kind) => {
            let mut bytes = var_to_bytes(&converted(Variant::nil()));
            let own = bytes.as_mut_slice().get_mut(HEADER..)?;
            (own.len() == plain.bytes.len()).then(|| own.copy_from_slice(&plain.bytes))?;
            bytes_to_var(&bytes)
        }
        _ => {
            let element = element_of(kind)?;
            let is_sound = items.iter().all(|item| item.get_type() == element);
            is_sound.then(|| converted(VarArray::from(&items[..]).to_variant()))?
        }
    })
}

/// The bindings can make a typed container only with types that are known when they are compiled.
fn empty_container(kind: VariantType, elements: &[VariantType]) -> Variant {
    if elements.iter().all(|element| *element == VariantType::NIL) {
        return type_convert(&Variant::nil(), kind.ord.into());
    }
    let names: Vec<String> = elements.iter().map(|element| name_of(*element).into()).collect();
    let literal = if kind == VariantType::ARRAY { "[]" } else { "{}" };
    str_to_var(&format!("{}[{}]({literal})", name_of(kind), names.join(", ")))
}
