//! Runs a session in a worker.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use js_sys::{Array, JsString, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::wire::{decode, encode};
use crate::session::protocol::Update;
use crate::session::review::InputId;
use crate::session::{Session, rehearse};

/// Growing the memory a page at a time is slow, and pages cost nothing until they are written.
const FIRST_HEAP_BYTES: usize = 128 << 20;
/// About a second in all. By then the browser has optimised most of the hot functions.
const REHEARSALS: usize = 80;

thread_local! {
    static REHEARSALS_LEFT: Cell<usize> = const { Cell::new(REHEARSALS) };
}

#[wasm_bindgen]
extern "C" {
    // The usual bindings copy text a character at a time.
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &JsString, bytes: &mut [u8]) -> Progress;

    type Progress;
    #[wasm_bindgen(method, getter)]
    fn read(this: &Progress) -> u32;
    #[wasm_bindgen(method, getter)]
    fn written(this: &Progress) -> usize;
}

/// Loads the rules, then answers the page's requests in order until it is terminated.
pub fn serve() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(FIRST_HEAP_BYTES)));
    let mut session = Session::default();
    let answer = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        REHEARSALS_LEFT.set(0);
        let message: Array = event.data().unchecked_into();
        for attachment in message.get(1).unchecked_into::<Array>() {
            let attachment: Array = attachment.unchecked_into();
            let id = attachment.get(0).as_f64().unwrap_or_default() as InputId;
            // The session reports a file that could not be read.
            if let Some(bytes) = bytes(id, attachment.get(1)) {
                session.supply(id, bytes);
            }
        }
        let updates = session.handle(decode(&message.get(0)));
        // One message each, so that the page draws them in short tasks.
        for update in updates.iter().chain([&Update::Done]) {
            scope().post_message(&encode(update)).expect("bytes can be cloned");
        }
    });
    scope().set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    rehearse_soon();
}

/// Each rehearsal is a task of its own, so that a request never waits for more than one.
fn rehearse_soon() {
    let rehearse = Timeout::new(0, || {
        if let Some(left) = REHEARSALS_LEFT.get().checked_sub(1) {
            REHEARSALS_LEFT.set(left);
            rehearse(REHEARSALS - 1 - left);
            rehearse_soon();
        }
    });
    rehearse.forget();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// The bytes of a paste, of a file, or of a file that was read before.
fn bytes(id: InputId, content: JsValue) -> Option<Vec<u8>> {
    if content.is_string() {
        return Some(utf8(content.unchecked_into()));
    }
    let Some(file) = content.dyn_ref::<Blob>() else {
        return Some(Uint8Array::new(&content).to_vec());
    };
    let buffer = FileReaderSync::new().ok()?.read_as_array_buffer(file).ok()?;
    let bytes = Uint8Array::new(&buffer).to_vec();
    let message = Array::of2(&id.into(), &buffer);
    scope().post_message_with_transfer(&message, &Array::of1(&buffer)).ok()?;
    Some(bytes)
}

fn utf8(mut rest: JsString) -> Vec<u8> {
    let mut bytes = Vec::new();
    while rest.length() > 0 {
        let start = bytes.len();
        bytes.resize(start + rest.length() as usize + char::MAX.len_utf8(), 0);
        let progress = TextEncoder::new().encode_into(&rest, &mut bytes[start..]);
        bytes.truncate(start + progress.written());
        rest = rest.slice(progress.read(), rest.length());
    }
    bytes
}
