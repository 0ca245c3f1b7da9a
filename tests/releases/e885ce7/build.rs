fn main() -> Result<(), typetight::Error> {
    typetight::generate("varied/drawing.yaml")?.write_to_out_dir("drawing.rs")
}
