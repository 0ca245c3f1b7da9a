//! These need the server that `.ci/cluster` starts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use cluster::kiln::{Kiln, KilnSpec, KilnSpecFuel, KilnStatus};
use futures::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ListParams, ObjectMeta, Patch, PatchParams, PostParams};
use kube::config::Kubeconfig;
use kube::runtime::wait::{await_condition, conditions};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, ResourceExt};
use serde_json::{Value, json};
use tokio::time::timeout;
use typetight::{Sampler, Settings, Validator};
use typetight_runtime::__private::source::Tree;

const PATIENCE: Duration = Duration::from_secs(60);

/// Never by `KUBECONFIG`, which may name a cluster that matters.
fn client() -> Client {
    let path = std::env::var("TYPETIGHT_KUBECONFIG").expect("run .ci/cluster");
    Kubeconfig::read_from(path).unwrap().try_into().unwrap()
}

/// The tests change one CRD, so they take turns.
static CRD_IN_USE: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

fn read_crd(path: &Path) -> Value {
    Tree::from_yaml(&std::fs::read_to_string(path).unwrap()).unwrap().to_value()
}

async fn install(path: &Path) -> CustomResourceDefinition {
    apply(read_crd(path)).await
}

async fn apply(crd: Value) -> CustomResourceDefinition {
    let crd: CustomResourceDefinition = serde_json::from_value(crd).unwrap();
    let (crds, name) = (Api::<CustomResourceDefinition>::all(client()), crd.name_any());
    crds.patch(&name, &PatchParams::apply("typetight"), &Patch::Apply(&crd)).await.unwrap();
    timeout(PATIENCE, await_condition(crds, &name, conditions::is_crd_established()))
        .await
        .unwrap()
        .unwrap();
    // The server holds back each creation in a CRD's first five seconds.
    tokio::time::sleep(Duration::from_secs(5)).await;
    crd
}

#[tokio::test]
async fn a_controller_reconciles_a_resource() {
    let _turn = CRD_IN_USE.lock().await;
    install(Path::new("kiln.yaml")).await;
    let kilns = Api::<Kiln>::default_namespaced(client());
    tokio::spawn(cluster::run(kilns.clone()));
    let metadata = ObjectMeta { name: Some("one".into()), ..ObjectMeta::default() };
    let kiln = Kiln::new(metadata).with_spec(KilnSpec::new(6.try_into().unwrap()));
    let created = kilns.create(&PostParams::default(), &kiln).await.unwrap();
    assert_eq!(created.spec.unwrap().fuel, Some(KilnSpecFuel::Gas));
    assert!(created.metadata.managed_fields.is_some());

    let has_status = |kiln: Option<&Kiln>| kiln.is_some_and(|kiln| kiln.status.is_some());
    timeout(PATIENCE, await_condition(kilns.clone(), "one", has_status)).await.unwrap().unwrap();
    let listed = kilns.list(&ListParams::default()).await.unwrap();
    assert_eq!(listed.items[0].status.as_ref().unwrap().celsius, 1220);
}

/// Stores resources under a looser CRD, and then tightens that.
async fn store_outdated(namespace: &str, specs: &[(&str, Value)]) {
    let namespaces = Api::<Namespace>::all(client());
    let new = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}});
    namespaces.create(&PostParams::default(), &serde_json::from_value(new).unwrap()).await.unwrap();
    let mut crd = read_crd(Path::new("kiln.yaml"));
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"] =
        json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    apply(crd).await;
    for (name, spec) in specs {
        let metadata = json!({"name": name, "finalizers": ["example.com/cool"]});
        let kiln = json!({"apiVersion": "pottery.example.com/v1", "kind": "Kiln", "metadata": metadata, "spec": spec});
        let request = http::Request::post(kilns_url(namespace)).body(kiln.to_string().into_bytes());
        client().request::<Value>(request.unwrap()).await.unwrap();
    }
    install(Path::new("kiln.yaml")).await;
}

fn kilns_url(namespace: &str) -> String {
    format!("/apis/pottery.example.com/v1/namespaces/{namespace}/kilns")
}

#[tokio::test]
async fn a_watcher_survives_resources_that_the_crd_would_refuse_today() {
    let _turn = CRD_IN_USE.lock().await;
    let specs = [
        ("huge", json!({"cone": 3, "fuel": "gas", "ramp": -1.2345678901234567e20})),
        ("no-cone", json!({"fuel": "gas"})),
        ("odd-glaze", json!({"cone": 3, "fuel": "gas", "glaze": "tin"})),
        ("too-hot", json!({"cone": 15, "fuel": "gas"})),
    ];
    store_outdated("old", &specs).await;
    let kilns = Api::<Kiln>::namespaced(client(), "old");
    let watched =
        watcher(kilns.clone(), watcher::Config::default()).applied_objects().take(specs.len());
    let watched: Vec<Kiln> = timeout(PATIENCE, watched.try_collect()).await.unwrap().unwrap();

    let faults = [None, Some("/spec"), Some("/spec/glaze"), Some("/spec/cone")];
    for ((mut kiln, (name, spec)), fault) in watched.into_iter().zip(specs).zip(faults) {
        assert_eq!(kiln.slips.violations().first().map(|violation| violation.pointer()), fault);
        assert_eq!(kiln.spec.is_some(), matches!(name, "huge" | "odd-glaze"));
        kiln.status = Some(KilnStatus::new(20));
        let mut kiln = kilns.replace_status(name, &PostParams::default(), &kiln).await.unwrap();
        kiln.finalizers_mut().clear();
        kilns.replace(name, &PostParams::default(), &kiln).await.unwrap();

        let request = http::Request::get(format!("{}/{name}", kilns_url("old"))).body(Vec::new());
        let stored: Value = client().request(request.unwrap()).await.unwrap();
        assert_eq!((&stored["spec"], &stored["status"]["celsius"]), (&spec, &json!(20)));
        assert_eq!(stored["metadata"].get("finalizers"), None);
    }
}

/// The server takes a list for a string with a format, and its Unicode is older.
fn is_documented(difference: &str) -> bool {
    ["an array", "an empty array"]
        .iter()
        .any(|list| difference.contains(&format!("expected a string, found {list}")))
        || difference.contains(r"\U000") && difference.contains(r"should match '^\pL")
}

#[tokio::test]
async fn validate_gives_the_verdicts_of_the_server() {
    let _turn = CRD_IN_USE.lock().await;
    let more = std::env::var_os("TYPETIGHT_CRDS").filter(|paths| !paths.is_empty());
    for path in more.iter().flat_map(std::env::split_paths).chain([PathBuf::from("kiln.yaml")]) {
        let spec = install(&path).await.spec;
        let validator = Validator::new(&path, "", &Settings::new()).unwrap().prune_unknown_fields();
        let mut sampler = Sampler::at(&path, "", &Settings::new(), 1).unwrap();
        let version = &spec.versions.iter().find(|version| version.storage).unwrap().name;
        let namespace = if spec.scope == "Namespaced" { "/namespaces/default" } else { "" };
        let url =
            format!("/apis/{}/{version}{namespace}/{}?dryRun=All", spec.group, spec.names.plural);
        let client = client();
        let refusal = async |resource: &Value| {
            let request =
                http::Request::post(&url).body(resource.to_string().into_bytes()).unwrap();
            client.request::<Value>(request).await.err()
        };

        let examples = [sampler.smallest().unwrap(), sampler.full().unwrap()];
        for example in &examples {
            assert_eq!(refusal(example).await.map(|own| own.to_string()), None, "{example}");
        }
        let (mut accepted, mut differences) = (0, Vec::new());
        const COUNT: usize = 1_000;
        for round in 0..COUNT {
            let start = sampler.valid().filter(|_| round % 2 == 0).unwrap_or(examples[1].clone());
            let mut resource = sampler.mutate(&start);
            // The rest of a resource must agree with the request.
            let Some(members) = resource.as_object_mut() else { continue };
            members
                .extend(["apiVersion", "kind"].map(|key| (key.into(), examples[0][key].clone())));
            members.insert("metadata".into(), json!({"name": "sample"}));
            let (theirs, ours) =
                (refusal(&resource).await, validator.check_json(&resource.to_string()).err());
            accepted += usize::from(theirs.is_none());
            if theirs.is_some() != ours.is_some() {
                let reason = theirs.map(|own| own.to_string()).or(ours.map(|own| own.to_string()));
                differences.push(format!("{}: {resource}", reason.unwrap()));
            }
        }
        let all = differences.len();
        differences.retain(|difference| !is_documented(difference));
        let (kind, new) = (&spec.names.kind, differences.len());
        println!(
            "{kind}: {accepted} of {COUNT} accepted, {all} differ, {new} of them undocumented"
        );
        assert!(accepted > 0 && accepted < COUNT);
        assert_eq!(differences, [""; 0]);
    }
}
