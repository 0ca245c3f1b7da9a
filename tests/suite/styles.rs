//! Parameters in each style, between a real client and a real server on the loopback address.

use axum::Router;
use axum::extract::{Form, Path, Query};
use axum::http::{HeaderMap, Uri};
use axum::routing::{MethodRouter, get, post};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use typetight_runtime::{Document, Operation, Parameters};
use typetight_tests::modules::styles::*;
use typetight_tests::modules::swagger_styles::SearchQuery;

fn colors() -> Value {
    json!({"text": "blue", "list": ["blue", "black"], "object": {"R": 100, "G": 200, "B": 150}})
}

/// Sends a request to a server with this one route, and gives its answer or its complaint.
async fn exchange(
    template: &str,
    route: MethodRouter,
    request: impl FnOnce(reqwest::Client, String) -> reqwest::RequestBuilder,
) -> Result<Value, String> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let base = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().route(template, route)).into_future());
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let response = request(client, base).send().await.map_err(|error| format!("{error:?}"))?;
    let text = response.text().await.unwrap();
    serde_json::from_str(&text).map_err(|_| text)
}

/// The path as it arrives, if the server reads the same parameters from it.
async fn sent_path<P>(operation: Operation<P>, parameters: &Value) -> String
where
    P: Parameters + DeserializeOwned + Send + 'static,
{
    let echo = async |uri: Uri, Path(read): Path<P>| {
        json!([uri.path(), read.to_value().unwrap()]).to_string()
    };
    let path = operation.path(&P::from_value(parameters).unwrap()).unwrap();
    let method = operation.method.parse().unwrap();
    let answer = exchange(operation.template, get(echo), |client, base| {
        client.request(method, base + &path)
    });
    let answer = answer.await.unwrap();
    assert_eq!(answer[1], *parameters);
    answer[0].as_str().unwrap().splitn(3, '/').last().unwrap().to_owned()
}

fn echo_query<Q: Document + DeserializeOwned + Send + 'static>() -> MethodRouter {
    get(async |uri: Uri, Query(read): Query<Q>| {
        json!([uri.query(), read.to_value().unwrap()]).to_string()
    })
}

/// The same for a query, with its escapes undone.
async fn sent_query<Q>(parameters: &Value) -> String
where
    Q: Document + Serialize + DeserializeOwned + Send + 'static,
{
    let query = Q::from_value(parameters).unwrap();
    let answer = exchange("/", echo_query::<Q>(), |client, base| client.get(base).query(&query))
        .await
        .unwrap();
    assert_eq!(answer[1], *parameters);
    let pairs: Vec<(String, String)> =
        serde_urlencoded::from_str(answer[0].as_str().unwrap()).unwrap();
    Vec::from_iter(pairs.iter().map(|(name, value)| format!("{name}={value}"))).join("&")
}

#[tokio::test]
async fn each_style_of_a_path_goes_out_and_comes_in() {
    let colors = &colors();
    assert_eq!(
        sent_path(operations::MATRIX, colors).await,
        ";text=blue/;list=blue,black/;object=B,150,G,200,R,100"
    );
    assert_eq!(
        sent_path(operations::MATRIX_EXPLODED, colors).await,
        ";text=blue/;list=blue;list=black/;B=150;G=200;R=100"
    );
    assert_eq!(sent_path(operations::LABEL, colors).await, ".blue/.blue,black/.B,150,G,200,R,100");
    assert_eq!(
        sent_path(operations::LABEL_EXPLODED, colors).await,
        ".blue/.blue.black/.B=150.G=200.R=100"
    );
    assert_eq!(sent_path(operations::SIMPLE, colors).await, "blue/blue,black/B,150,G,200,R,100");
    assert_eq!(
        sent_path(operations::SIMPLE_EXPLODED, colors).await,
        "blue/blue,black/B=150,G=200,R=100"
    );
    let empty = json!({"text": "", "list": [], "object": {}});
    assert_eq!(sent_path(operations::MATRIX, &empty).await, ";text/;list/;object");
}

#[tokio::test]
async fn each_style_of_a_query_goes_out_and_comes_in() {
    let mut colors = colors();
    assert_eq!(
        sent_query::<FormQuery>(&colors).await,
        "text=blue&list=blue,black&object=B,150,G,200,R,100"
    );
    assert_eq!(
        sent_query::<FormExplodedQuery>(&colors).await,
        "text=blue&list=blue&list=black&B=150&G=200&R=100"
    );
    assert_eq!(
        sent_query::<FormExplodedQuery>(&json!({"text": "", "list": ["one"]})).await,
        "text=&list=one"
    );
    colors.as_object_mut().unwrap().remove("text");
    assert_eq!(
        sent_query::<SpacedQuery>(&colors).await,
        "list=blue black&object=B 150 G 200 R 100"
    );
    assert_eq!(sent_query::<PipedQuery>(&colors).await, "list=blue|black&object=B|150|G|200|R|100");
    colors.as_object_mut().unwrap().remove("list");
    assert_eq!(sent_query::<DeepQuery>(&colors).await, "object[B]=150&object[G]=200&object[R]=100");

    let mixed = json!({"filter": {"R": 1}, "limit": 2, "labels": {"room": "7"}});
    assert_eq!(sent_query::<PaintQuery>(&mixed).await, r#"filter={"R":1}&limit=2&room=7"#);
    let lists =
        json!({"csv": [1, 2], "ssv": [1, 2], "tsv": [1, 2], "pipes": [1, 2], "multi": [1, 2]});
    assert_eq!(
        sent_query::<SearchQuery>(&lists).await,
        "csv=1,2&ssv=1 2&tsv=1\t2&pipes=1|2&multi=1&multi=2"
    );
}

#[tokio::test]
async fn headers_cookies_and_a_form_go_out_and_come_in() {
    let echo = async |headers: HeaderMap, Form(form): Form<PaintRequest>| {
        let sent = ["x-list", "x-object", "cookie"].map(|name| headers[name].to_str().unwrap());
        json!([
            sent,
            PaintHeaders::from_pairs(&headers).unwrap(),
            PaintCookies::from_pairs(&headers).unwrap(),
            form
        ])
        .to_string()
    };
    let headers =
        json!({"x-text": "a, b", "x-list": ["blue", "black"], "x-object": {"R": 100, "G": 200}});
    let cookies = json!({"session": "a; admin=1", "seen": ["x", "y"]});
    let form = json!({"tools": ["brush"], "rooms": ["hall", "den"], "coats": [{"R": 1}, {"G": 2}]});
    let answer = exchange("/", post(echo), |client, base| {
        let pairs = [
            PaintHeaders::from_value(&headers).unwrap().to_pairs().unwrap(),
            PaintCookies::from_value(&cookies).unwrap().to_pairs().unwrap(),
        ];
        let request = client.post(base).form(&PaintRequest::from_value(&form).unwrap());
        pairs
            .concat()
            .into_iter()
            .fold(request, |request, (name, value)| request.header(name, value))
    });
    let sent = ["blue,black", "G=200,R=100", "session=a%3B%20admin%3D1; seen=x%2Cy"];
    assert_eq!(answer.await, Ok(json!([sent, headers, cookies, form])));
}

#[tokio::test]
async fn a_text_stays_text_or_does_not_leave() {
    let tricky = json!({"text": "../a b?c#{list}%2F", "list": ["é&="], "object": {"R": 1}});
    assert_eq!(
        sent_path(operations::SIMPLE, &tricky).await,
        "..%2Fa%20b%3Fc%23%7Blist%7D%252F/%C3%A9%26%3D/R,1"
    );
    assert_eq!(sent_query::<FormQuery>(&json!({"text": "a&list=b"})).await, "text=a&list=b");

    for text in ["", ".", ".."] {
        let path = SimplePath::new(text, vec!["a".into()], Color::new().with_r(1));
        assert_eq!(operations::SIMPLE.path(&path).unwrap_err().violations()[0].pointer(), "/text");
    }
    assert!(serde_urlencoded::to_string(FormQuery::new().with_list(vec!["a,b".into()])).is_err());
    let smuggled = PaintQuery::from_value(json!({"labels": {"limit": "9"}})).unwrap();
    assert!(serde_urlencoded::to_string(smuggled).is_err());
    assert!(PaintHeaders::new().with_x_text("a\r\nx-admin: 1").to_pairs().is_err());
}

#[tokio::test]
async fn a_server_passes_over_no_filter() {
    for (query, complaint) in [
        ("object=5", "expected an object"),
        ("object[R]=red", "/object/R: expected an integer"),
        ("object[R]=1&object[R]=2", "/object/R: expected an integer, found an array"),
        ("object[R=1", "not spelled as its style says"),
        ("object=1&object[R]=1", "both as one value and by its parts"),
    ] {
        let answer = exchange("/", echo_query::<DeepQuery>(), |client, base| {
            client.get(format!("{base}/?{query}"))
        });
        let answer = answer.await.unwrap_err();
        assert!(answer.contains(complaint), "{query}: {answer}");
    }
}
