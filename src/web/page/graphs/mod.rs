//! The before and after graphs. The worker draws them; this moves one camera over all panes.

mod gestures;
mod keys;
mod markup;
mod viewport;

use leptos::ev;
use leptos::prelude::*;
use web_sys::HtmlElement;

use super::browser::theme;
use super::state::App;
use super::widgets::{button, paragraph, prose, toggle};
use crate::graph::Pane;
use crate::session::camera::Camera;
use crate::session::protocol::{GraphFile, GraphRequest, Motion, Request, Stop, StoryPlace};
use viewport::{Viewport, ZOOM_STEP};

/// The panes with their controls.
pub fn graphs(app: App) -> impl IntoView {
    let viewport = Viewport::new(app);
    let panes = Memo::new(move |_| {
        app.picture.read().panes.iter().map(|(pane, _)| *pane).collect::<Vec<_>>()
    });
    let resized = window_event_listener(ev::resize, move |_| viewport.resize());
    on_cleanup(move || resized.remove());
    Effect::new(move || {
        app.picture.track();
        viewport.root.get().inspect(|root| draw(app, root, viewport));
    });
    Effect::new(move || {
        let lit = app.lit.read();
        viewport.root.get().inspect(|root| markup::light(root, &lit));
        if let Some(&selected) = lit.reach.selected.first().filter(|_| lit.reveal) {
            viewport.show(Stop::Box(selected));
        }
    });
    let merged = Signal::derive(move || panes.read().contains(&Pane::Merged));
    view! {
        <section class="graphs" aria-label="Graphs" hidden=move || app.picture.read().boxes.is_empty()>
            {toolbar(app, viewport, merged)}
            {gestures::surface(app, viewport, [Pane::Before, Pane::After, Pane::Merged].map(|each| {
                pane(app, each, Signal::derive(move || panes.read().contains(&each)))
            }).into_any())}
            <p class="refusal" aria-live="polite">{move || app.picture.read().refusal.clone()}</p>
            <div class="key">
                <div inner_html=move || app.picture.read().legend.clone() />
                {move || app.picture.read().note.as_deref().map(|note| paragraph("footnote", note))}
            </div>
        </section>
    }
}

fn toolbar(app: App, viewport: Viewport, merged: Signal<bool>) -> impl IntoView {
    let ask = move |request| app.send(Request::Graph(request));
    let focused = Signal::derive(move || app.picture.read().focused);
    let zoom = move |sign, label: &str, factor: f32| {
        symbol(sign, label, Box::new(move || viewport.steer(|camera| camera.zoom(factor, None))))
    };
    view! {
        <div class="toolbar">
            {toggle("Merged", merged, move |on| ask(GraphRequest::Merge(on)))}
            {toggle("Focus", focused, move |on| ask(GraphRequest::Focus(on)))}
            {stories(app)}
            <span class="gesture for-mouse">"Ctrl + scroll zooms"</span>
            <span class="gesture for-touch">"Two fingers move it"</span>
            {zoom("−", "Zoom out", 1.0 / ZOOM_STEP)} {zoom("+", "Zoom in", ZOOM_STEP)}
            {button("quiet", "Fit", move || viewport.steer(Camera::fit))}
        </div>
    }
}

/// Steps from one story to the next. The buttons stay in place, so that they keep the focus.
fn stories(app: App) -> impl IntoView {
    let story = Memo::new(move |_| app.picture.read().story.clone());
    let step = move |sign, label: &str, is_forward| {
        let request = move || keys::step_story(app, is_forward).map(Request::Graph);
        symbol(sign, label, Box::new(move || request().into_iter().for_each(|r| app.send(r))))
    };
    let position = |story: StoryPlace| format!("{} of {}", story.at + 1, story.of);
    view! {
        <div class="stories" hidden=move || story.read().is_none()>
            {step("‹", "Previous story", false)}
            <span class="position">{move || story.get().map(position)}</span>
            {step("›", "Next story", true)}
            <span class="story" aria-live="polite">{move || story.get().map(|s| prose(&s.headline))}</span>
        </div>
    }
}

/// A button whose text is too short to be its name.
fn symbol(text: &'static str, label: impl Into<String>, act: Box<dyn Fn()>) -> AnyView {
    let label = label.into();
    let title = label.clone();
    view! { <button type="button" class="quiet" aria-label=label title=title on:click=move |_| act()>{text}</button> }
        .into_any()
}

fn pane(app: App, pane: Pane, shown: Signal<bool>) -> impl IntoView {
    let [name, meaning] = pane.caption();
    let save = move |form: &'static str, file: fn() -> GraphFile| {
        let act = move || app.send(Request::Graph(GraphRequest::Save(pane, file())));
        symbol(form, format!("Save {pane} as {form}"), Box::new(act))
    };
    view! {
        <div class="pane" hidden=move || !shown.get()>
            <div class="caption">
                <h2>{name}</h2> <span class="muted">{meaning}</span>
                {save("SVG", || GraphFile::Svg(theme()))}
                {save("PNG", || GraphFile::Png(theme()))}
                {save("Mermaid", || GraphFile::Mermaid)}
            </div>
            <div class="canvas" data-pane=pane.as_str() />
        </div>
    }
}

/// Draws a new picture. The keyboard's focus stays in its pane, on what the user acted on.
fn draw(app: App, root: &HtmlElement, viewport: Viewport) {
    let active = document().active_element();
    let canvas = active.as_ref().and_then(|element| element.closest(".canvas").ok()?);
    let was_on = active.as_ref().and_then(markup::stop);
    let picture = app.picture.read_untracked();
    viewport.arrive(root, &picture);
    let stop = match picture.motion {
        Motion::Hold { to, .. } => Some(to),
        Motion::Stay => was_on,
        Motion::Start => None,
    };
    if let Some(canvas) = canvas {
        stop.and_then(|stop| markup::focus(&canvas, stop))
            .or_else(|| markup::focus(&canvas, Stop::Box(0)));
    }
}
