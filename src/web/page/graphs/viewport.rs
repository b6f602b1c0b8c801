//! Ties the camera to the panes: their size goes in, and one `viewBox` comes out for all of them.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::HtmlElement;

use super::markup;
use crate::graph::Rect;
use crate::session::camera::Camera;
use crate::session::protocol::{Motion, Picture, Stop};
use crate::web::page::browser::select_all;
use crate::web::page::state::App;

/// How much one press of a zoom button or key magnifies.
pub const ZOOM_STEP: f32 = 1.3;

/// The panes, and the camera that they share.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// The element around the panes.
    pub root: NodeRef<Div>,
    /// `None` until there is a picture.
    camera: StoredValue<Option<Camera>>,
    app: App,
}

impl Viewport {
    /// With nothing drawn yet.
    pub fn new(app: App) -> Self {
        Self { root: NodeRef::new(), camera: StoredValue::new(None), app }
    }

    /// Moves the camera, in every pane.
    pub fn steer(self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera.get_value().unwrap_or_default();
        change(&mut camera);
        self.camera.set_value(Some(camera));
        let Some(root) = self.root.get_untracked() else { return };
        let Rect { x, y, width, height } = camera.view();
        let view_box =
            [x, y, width, height].map(|n| format!("{}e-2", (n * 100.0) as i32)).join(" ");
        for graph in select_all(&root, ".dl-graph") {
            drop(graph.set_attribute("viewBox", &view_box));
        }
    }

    /// Follows a change in the size of the panes.
    pub fn resize(self) {
        let picture = self.app.picture.read_untracked();
        if let Some(size) = self.root.get_untracked().and_then(|root| pane_size(&root, &picture)) {
            self.steer(|camera| camera.resize(size, picture.bounds));
        }
    }

    /// Draws a new picture, and takes the camera to it.
    pub fn arrive(self, root: &HtmlElement, picture: &Picture) {
        let motion = self.camera.get_value().map_or(Motion::Start, |_| picture.motion);
        // The styles make the panes no taller than the picture needs. Panes that the user is
        // working in never shrink, and grow only where that pushes no other pane down.
        let Rect { width, height, .. } = picture.bounds;
        let set =
            |name, size: u32| drop(HtmlElement::style(root).set_property(name, &size.to_string()));
        if motion == Motion::Start {
            set("--scene-width", (width as u32).max(1));
            set("--scene-height", height as u32);
            set("--opened-height", 0);
        } else if let Motion::Hold { .. } = motion {
            let canvases = select_all(root, ".canvas").map(|canvas| canvas.client_height());
            set("--opened-height", (height as u32).max(canvases.max().unwrap_or(0) as u32));
        }
        // Measuring lays the page out. Done first, it spares the picture a layout at the wrong scale.
        let size = pane_size(root, picture);
        markup::draw(root, picture);
        self.steer(|camera| {
            size.into_iter().for_each(|size| camera.resize(size, picture.bounds));
            match motion {
                Motion::Start => camera.start(),
                Motion::Stay => {}
                Motion::Hold { from, to } => camera.hold(from, picture.rect(to).unwrap_or(from)),
            }
        });
    }

    /// Brings a box or a heading into view.
    pub fn show(self, stop: Stop) {
        if let Some(rect) = self.app.picture.read_untracked().rect(stop) {
            self.steer(|camera| camera.include(rect));
        }
    }
}

/// The size of the panes that `picture` is for. It does not depend on what is in them.
fn pane_size(root: &HtmlElement, picture: &Picture) -> Option<(f32, f32)> {
    let (pane, _) = picture.panes.first()?;
    let canvas = select_all(root, &format!("[data-pane={pane}]")).next()?;
    Some((canvas.client_width() as f32, canvas.client_height() as f32))
}
