//! Generated types in a real server and a real client, on the loopback address.

use std::collections::BTreeMap;

use axum::extract::{Path, Query};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use typetight_runtime::Tolerant;
use typetight_tests::modules::accounts::*;

async fn sign_up(
    Path(path): Path<SignUpPath>,
    Query(query): Query<SignUpQuery>,
    headers: HeaderMap,
    Json(account): Json<SignUpRequest>,
) -> Result<Json<SignUpResponse>, (StatusCode, String)> {
    let pairs =
        headers.iter().filter_map(|(name, value)| Some((name.as_str(), value.to_str().ok()?)));
    let pairs = serde_urlencoded::to_string(BTreeMap::from_iter(pairs)).unwrap();
    let headers: SignUpHeaders = serde_urlencoded::from_str(&pairs)
        .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
    let id =
        format!("{} {:?} {}", path.team, query.trial_days.map(|days| days.get()), headers.x_trace);
    Ok(Json(SignUpResponse::new(id, account.name, None)))
}

#[tokio::test]
async fn types_serve_as_extractors_and_as_responses() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let server =
        axum::serve(listener, Router::new().route("/teams/{team}/accounts", post(sign_up)));
    tokio::spawn(server.into_future());
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let call = |team: u32| client.post(format!("http://{address}/teams/{team}/accounts"));
    let traced = |team| call(team).header("X-Trace", "true");

    let account =
        SignUpRequest::new("ann".parse().unwrap(), "a long password".parse().unwrap(), None);
    let query = SignUpQuery::new().with_trial_days(14.try_into().unwrap());
    let response = traced(3).query(&query).json(&account).send().await.unwrap();
    let made: Tolerant<SignUpResponse> = response.json().await.unwrap();
    assert_eq!((made.id.as_str(), made.violations()), ("3 Some(14) true", &[][..]));

    let no_password: Value = json!({"name": "far too long", "closed": null});
    for (request, faults) in [
        (traced(0).json(&account), &["/team: expected at least 1"][..]),
        (
            traced(3).query(&[("trial_days", 31)]).json(&account),
            &["/trial_days: expected at most 30"],
        ),
        (call(3).json(&account), &[r#"missing required property "x-trace""#]),
        (
            traced(3).json(&no_password),
            &[r#"missing required property "password""#, "/name: expected"],
        ),
    ] {
        let response = request.send().await.unwrap();
        assert!(response.status().is_client_error());
        let text = response.text().await.unwrap();
        assert!(faults.iter().all(|fault| text.contains(fault)), "{text}");
    }
}
