use typetight_build::Generator;

fn main() -> Result<(), typetight_build::Error> {
    Generator::new("kiln.yaml").kube().generate()?.write_to_out_dir("kiln.rs")
}
