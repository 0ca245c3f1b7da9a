//! A controller on generated types. It tells each kiln how hot its cone is.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::Action;
use kube::runtime::{Controller, watcher};
use kube::{Api, ResourceExt};

pub mod kiln {
    include!(concat!(env!("OUT_DIR"), "/kiln.rs"));
}

use kiln::{Kiln, KilnStatus};

pub async fn run(kilns: Api<Kiln>) {
    let retry = |_, _: &kube::Error, _| Action::requeue(Duration::from_secs(1));
    let controller = Controller::new(kilns.clone(), watcher::Config::default());
    controller.run(reconcile, retry, Arc::new(kilns)).for_each(|_| async {}).await;
}

async fn reconcile(kiln: Arc<Kiln>, kilns: Arc<Api<Kiln>>) -> kube::Result<Action> {
    // The cluster may hold a kiln that its CRD would refuse today. That one stays cold.
    let spec = kiln.spec.as_ref().filter(|_| kiln.slips.is_empty());
    let status = KilnStatus::new(spec.map_or(0, |spec| 1100 + 20 * spec.cone.get() as i32));
    let patch = Patch::Merge(serde_json::json!({"status": status}));
    kilns.patch_status(&kiln.name_any(), &PatchParams::default(), &patch).await?;
    Ok(Action::await_change())
}
