//! `import_types!`, and types that come from elsewhere.

use serde_json::json;
use typetight_runtime::Document;
use uuid::Uuid;

mod plain {
    typetight_macro::import_types!("order.schema.json");
}

mod chosen {
    typetight_macro::import_types!(
        schema = "parcel.yaml",
        format_types = { "uuid" = uuid::Uuid },
        crates = { "std" = "1.0.0" },
        map_type = IndexMap,
        imports = { "order.schema.json" = crate::plain },
    );
}

mod hashed {
    typetight_macro::import_types!(
        schema = "counts.json",
        documents = {
            "counts.json" = r#"{"type": "object", "additionalProperties": {"type": "boolean"}}"#
        },
        map_type = std::collections::HashMap,
    );
}

const ID: &str = "123e4567-e89b-12d3-a456-426614174000";

#[test]
fn a_format_has_the_users_type_everywhere() {
    let document = json!({"id": ID, "stops": [ID], "pair": [ID, true], "gateway": "10.0.0.1"});
    let parcel = chosen::Parcel::from_value(&document).unwrap();
    assert_eq!(parcel.to_value().unwrap(), document);
    let ids: [Uuid; 3] = [parcel.id.unwrap(), parcel.stops.unwrap()[0], parcel.pair.unwrap().0];
    assert_eq!(ids, [ID.parse::<Uuid>().unwrap(); 3]);
    assert_eq!(parcel.gateway, Some(std::net::Ipv4Addr::new(10, 0, 0, 1)));
}

#[test]
fn the_schema_still_checks_a_users_type() {
    for document in [
        json!({"id": ID.replace('-', "")}),
        json!({"stops": [ID, ID]}),
        json!({"gateway": "11.0.0.1"}),
    ] {
        assert!(chosen::Parcel::from_value(document).is_err());
    }
    let outside = chosen::Parcel::new().with_gateway(std::net::Ipv4Addr::LOCALHOST);
    assert_eq!(outside.to_json().unwrap_err().violations()[0].pointer(), "/gateway");
}

#[test]
fn the_map_type_is_the_chosen_one() {
    let text = r#"{"labels":{"z":"1","a":"2"}}"#;
    assert_eq!(chosen::Parcel::from_json(text).unwrap().to_json().unwrap(), text);
    let counts = hashed::Counts::from_json(r#"{"z": true, "a": false}"#).unwrap();
    assert_eq!(counts.to_json().unwrap(), r#"{"a":false,"z":true}"#);
    let _: std::collections::HashMap<String, bool> = counts.0;
}

#[test]
fn an_imported_type_is_the_other_modules_own() {
    let error = chosen::Parcel::from_json(r#"{"order": 1}"#).unwrap_err();
    assert_eq!(error.violations()[0].pointer(), "/order");
    let _: Option<plain::Order> = chosen::Parcel::new().order;
}
