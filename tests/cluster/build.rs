use typetight_build::{Edition, Generator};

fn main() -> Result<(), typetight_build::Error> {
    Generator::new("kiln.yaml").edition(Edition::V3).kube().generate()?.write_to_out_dir("kiln.rs")
}
