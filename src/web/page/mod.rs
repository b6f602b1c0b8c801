//! Leptos components. They draw what the worker sends, and send it what the user does.

mod browser;
mod drawers;
mod files;
mod filters;
mod fonts;
mod graphs;
mod inspector;
mod intake;
mod kept;
mod landing;
mod list;
mod png;
mod rule;
mod shortcuts;
mod state;
mod storage;
mod summary;
mod widgets;

use leptos::prelude::*;

use crate::session::history::Travel;
use crate::session::protocol::Request;
use state::{App, Drawer, Stage};

/// Starts the worker and draws the page.
pub fn mount() {
    mount_to_body(|| page(App::start()));
    fonts::load_soon();
}

fn page(app: App) -> impl IntoView {
    shortcuts::listen(app);
    let stage = Memo::new(move |_| app.stage.get());
    let body = move || match stage.get() {
        Stage::Empty => landing::examples(app).into_any(),
        Stage::Reading => ().into_any(),
        Stage::Problem => landing::problem(app).into_any(),
        Stage::Plan => workspace(app).into_any(),
    };
    view! {
        <div class="app" class:compact=app.has_plan>
            <header class="top">
                <h1 class="brand">{widgets::logo()} "driftlens"</h1>
                {move || (!app.has_plan.get()).then(landing::pitch)}
                {intake::intake(app)}
                {tools(app)}
            </header>
            <main aria-busy=move || app.busy.get().to_string()>
                {progress(app)} {update_notice()} {notice(app)} {body}
            </main>
            {drawers::drawer(app)}
        </div>
    }
}

fn workspace(app: App) -> impl IntoView {
    view! {
        <div class="workspace">
            <div aria-live="polite">{move || app.summary.get().map(|s| summary::summary(app, s))}</div>
            <section class="side" aria-label="Findings">
                {filters::filters(app)} {list::list(app)} {list::tally(app)}
            </section>
            <div class="stage">{graphs::graphs(app)} {inspector::inspector(app)}</div>
        </div>
    }
}

fn tools(app: App) -> impl IntoView {
    let opener = move |drawer: Drawer| {
        let class = if drawer == Drawer::Keys { "quiet needs-keys" } else { "quiet" };
        widgets::button(class, drawer.label(), move || app.drawer.set(Some(drawer)))
    };
    let for_a_plan = move || {
        let edit = widgets::button("quiet", "Edit input", move || app.send(Request::Input));
        (
            edit,
            [Drawer::Examples, Drawer::Compare, Drawer::Fix, Drawer::Export, Drawer::Share]
                .map(opener),
        )
    };
    view! {
        <nav class="tools" aria-label="Tools">
            {travel(app, Travel::Undo)} {travel(app, Travel::Redo)}
            {move || app.has_plan.get().then(for_a_plan)}
            {[Drawer::Rules, Drawer::Versions, Drawer::Keys].map(opener)}
            <button class="quiet theme" aria-label="Switch theme" title="Switch theme"
                on:click=|_| browser::switch_theme() />
        </nav>
    }
}

fn travel(app: App, travel: Travel) -> impl IntoView {
    let is_undo = travel == Travel::Undo;
    let (name, sign) = if is_undo { ("Undo", "↶") } else { ("Redo", "↷") };
    let step = Memo::new(move |_| {
        let history = app.history.read();
        if is_undo { history.undoes() } else { history.redoes() }
    });
    view! {
        <button type="button" class="quiet travel" aria-label=name
            hidden=move || step.read().is_none() && !app.has_plan.get() disabled=move || step.read().is_none()
            title=move || step.get().map(|step| format!("{name} {}", step.label()))
            on:click=move |_| app.travel(travel)>{sign}</button>
    }
}

/// What became of the ticks, and of text that was in the box.
fn notice(app: App) -> impl IntoView {
    let dismiss = move || {
        app.notice.set(None);
        app.input.set_aside.set(None);
    };
    let draw = move || {
        let (notice, set_aside) = (app.notice.get(), app.input.set_aside.get());
        (notice.is_some() || set_aside.is_some()).then(|| {
            let bring_back = set_aside.map(|text| {
                widgets::button("link", "Bring back the text that was in the box", move || {
                    app.edit(&text)
                })
            });
            let words = notice.map(|notice| widgets::paragraph("", &notice));
            let dismiss = widgets::button("quiet", "Dismiss", dismiss);
            widgets::row("notice", (words, bring_back, dismiss).into_any())
        })
    };
    view! { <div aria-live="polite">{draw}</div> }
}

/// The styles keep it out of sight until the work has taken long enough to notice.
fn progress(app: App) -> impl IntoView {
    let busy = Memo::new(move |_| app.busy.get());
    let label = move || match (app.stage.get(), app.reading()) {
        (Stage::Reading, Some(name)) => format!("Reading {name}…"),
        _ => "Working…".into(),
    };
    move || {
        busy.get().then(|| {
            view! {
                <div class="progress" role="status">
                    <progress aria-label="Progress" />
                    <span>{label}</span>
                    {widgets::button("", "Cancel", move || app.cancel())}
                </div>
            }
        })
    }
}

/// The page never reloads itself, which would discard the open plan.
fn update_notice() -> impl IntoView {
    let updated = RwSignal::new(false);
    let event = leptos::ev::Custom::<web_sys::Event>::new("driftlens-updated");
    browser::on_window(event, move |_| updated.set(true));
    let notice = || {
        view! {
            <p class="note info update" role="status">
                "A new version of driftlens is ready. It starts when you next reload."
            </p>
        }
    };
    move || updated.get().then(notice)
}
