pub mod workshop {
    include!(concat!(env!("OUT_DIR"), "/workshop.rs"));
}

pub mod event {
    typetight_macro::import_types!("varied/event.yaml");
}

pub mod order {
    typetight_macro::import_types!(
        schema = "varied/order.yaml",
        root = Purchase,
        formats = "assert",
        map_type = IndexMap,
        names = { "/properties/state" = Stage },
        fields = { "/properties/count" = quantity },
        variants = { "/properties/state/enum/0" = Unpaid },
    );
}

pub mod library {
    typetight_macro::import_types!("varied/library.yaml");
}
