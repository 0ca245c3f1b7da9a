fn main() -> Result<(), typetight::Error> {
    typetight::generate("order.schema.json")?.write_to_out_dir("order.rs")
}
