use typetight_build::{Edition, Error, Generator};

fn main() -> Result<(), Error> {
    let generator = Generator::new("varied/workshop.yaml").edition(Edition::V2);
    generator.generate()?.write_to_out_dir("workshop.rs")
}
