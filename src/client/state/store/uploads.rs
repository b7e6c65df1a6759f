//! Gets images to the server, one after another, and beside the outbox so that no text waits for them.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::{
    sending::{RETRY_MILLIS, new_id},
    update,
};
use crate::{
    client::{
        platform::{api, kept_files, tasks::Timer},
        state::Store,
    },
    plan::{Action, Code, Command, CommandId, Error, Media, Op, PostId, Result, limits},
    replica::Upload,
};

#[derive(Clone, Copy)]
pub struct Uploading {
    is_running: StoredValue<bool>,
    pub being_read: StoredValue<Vec<CommandId>>,
    /// Why the first waiting image has not gone through.
    pub hindrance: RwSignal<Option<Error>>,
    /// Those whose bytes the browser's storage would not take.
    pub unkept: RwSignal<Vec<CommandId>>,
    timer: Timer,
}

impl Uploading {
    pub fn new() -> Self {
        let (is_running, being_read, hindrance, unkept) = Default::default();
        Self { is_running, being_read, hindrance, unkept, timer: Timer::new() }
    }
}

impl Store {
    pub fn add_images(self, post: PostId, images: Vec<File>) {
        self.add_uploads(post, images.into_iter().map(|file| (file.name(), bytes_of(file))).collect());
    }

    /// Gives `twin` the images that are still on their way to `post`.
    pub fn add_waiting_images_of(self, post: PostId, twin: PostId) {
        let waiting = self.uploads.get_untracked().into_iter().filter(|upload| upload.post == post);
        self.add_uploads(twin, waiting.map(|upload| (upload.name, kept_bytes(upload.id))).collect());
    }

    /// The post counts as unsaved from here on, also while the files are being read.
    fn add_uploads(
        self,
        post: PostId,
        files: Vec<(String, impl Future<Output = Result<JsValue>> + 'static)>,
    ) {
        let reading: Vec<_> = files
            .into_iter()
            .map(|(name, bytes)| (Upload { id: new_id(), post, name, fault: None }, bytes))
            .collect();
        let uploads: Vec<Upload> = reading.iter().map(|(upload, _)| upload.clone()).collect();
        self.uploading.being_read.write_value().extend(uploads.iter().map(|upload| upload.id));
        self.change(|replica| replica.unsaved.uploads.extend(uploads));
        self.tasks.spawn(async move {
            for (upload, bytes) in reading {
                let kept = bytes.await.map(|bytes| kept_files::keep(upload.id, bytes));
                self.uploading.being_read.write_value().retain(|id| *id != upload.id);
                match kept {
                    Ok(kept) => {
                        if !kept.await {
                            self.uploading.unkept.write().push(upload.id);
                        }
                    }
                    Err(error) => self.refuse(&upload, &error),
                }
                self.upload_now();
            }
        });
    }

    pub fn uploads(self) -> ReadSignal<Vec<Upload>> {
        self.uploads.read_only()
    }

    pub(super) fn upload_now(self) {
        if self.next_upload().is_some()
            && !std::mem::replace(&mut *self.uploading.is_running.write_value(), true)
        {
            self.tasks.spawn(async move {
                let hindrance = self.upload_all().await.err();
                if hindrance.is_some() {
                    self.uploading.timer.start(RETRY_MILLIS, move || self.upload_now());
                }
                update(self.uploading.hindrance, &hindrance);
                self.uploading.is_running.set_value(false);
            });
        }
    }

    fn next_upload(self) -> Option<Upload> {
        let replica = self.replica.read_value();
        let next = replica.unsaved.uploads.iter().find(|upload| upload.fault.is_none());
        next.filter(|upload| !self.uploading.being_read.read_value().contains(&upload.id)).cloned()
    }

    async fn upload_all(self) -> Result<()> {
        while let Some(upload) = self.next_upload() {
            let answer =
                async { self.request(api::upload("images", kept_bytes(upload.id).await?)).await }.await;
            if !self.uploads.read_untracked().iter().any(|waiting| waiting.id == upload.id) {
                continue;
            }
            match answer {
                Ok(image) => self.attach(&upload, image),
                Err(error) if error.code.is_retryable() => return Err(error),
                Err(error) if error.code == Code::Fault => self.change(|replica| {
                    if let Some(held) = replica.unsaved.uploads.iter_mut().find(|held| held.id == upload.id) {
                        held.fault = Some(error.clone());
                    }
                }),
                Err(error) => self.refuse(&upload, &error),
            }
        }
        Ok(())
    }

    fn attach(self, upload: &Upload, image: Media) {
        let command =
            Command { id: upload.id, action: Action::on(upload.post, Op::AddMedia(image)), tool: None };
        self.change(|replica| {
            replica.unsaved.give_up(upload.id);
            replica.unsaved.outbox.push(command);
        });
        kept_files::forget(upload.id);
        self.save_now();
    }

    fn refuse(self, upload: &Upload, error: &Error) {
        self.give_up(upload.id);
        self.report(error.code.because(format!("“{}” was not added. {error}", upload.name)));
    }
}

/// Read at once, since a file that is changed or moved meanwhile could never be sent.
async fn bytes_of(file: File) -> Result<JsValue> {
    if file.size() > limits::IMAGE_BYTES as f64 {
        return Err(limits::image_too_large());
    }
    JsFuture::from(file.array_buffer())
        .await
        .map_err(|_| Error::invalid("image", "The file could not be read."))
}

async fn kept_bytes(upload: CommandId) -> Result<JsValue> {
    kept_files::read(upload)
        .await
        .ok_or_else(|| Code::NotFound.because("This browser could not keep it. Add it again."))
}
