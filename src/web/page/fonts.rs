//! Has the browser load its fonts while the page waits, and not while it draws the first plan.

use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// By then the empty page is on the screen.
const AFTER_MS: u32 = 100;
/// The sizes that a plan's page has most of. One that is missing here is only loaded later.
const SIZES: [&str; 8] = ["11px", "11.5px", "12px", "12.5px", "13px", "13.5px", "14px", "18px"];
/// A browser looks for another font for each of these that the page's own lacks.
const SIGNS: &str = "→·‹›↑↓↶×…−";

/// Lays out a sample of each font soon, and takes it away before it is drawn.
pub fn load_soon() {
    Timeout::new(AFTER_MS, || _ = lay_out_samples()).forget();
}

fn lay_out_samples() -> Option<()> {
    let text = String::from_iter(('!'..='~').chain(SIGNS.chars()));
    let samples = document().create_element("div").ok()?;
    for (weight, family) in [("400", "sans"), ("600", "sans"), ("400", "mono"), ("600", "mono")] {
        for size in SIZES {
            let sample: HtmlElement = document().create_element("p").ok()?.unchecked_into();
            sample
                .style()
                .set_property("font", &format!("{weight} {size} var(--{family})"))
                .ok()?;
            sample.set_text_content(Some(&text));
            samples.append_child(&sample).ok()?;
        }
    }
    document().body()?.append_child(&samples).ok()?;
    // Asking for a size makes the browser lay it out now.
    samples.client_height();
    samples.remove();
    Some(())
}
