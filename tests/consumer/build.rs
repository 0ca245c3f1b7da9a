fn main() -> Result<(), typetight_build::Error> {
    typetight_build::generate("order.schema.json")?.write_to_out_dir("order.rs")
}
