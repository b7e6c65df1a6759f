//! Gets files to the server, beside the outbox so that no text waits for them.

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::File;

use super::{
    sending::{RETRY_MILLIS, new_id},
    update,
};
use crate::{
    client::{
        platform::{api::no_answer, kept_files, picked_files, tasks::Timer, transfer},
        state::Store,
    },
    plan::{Action, Code, Command, CommandId, Error, Media, Op, PostId, Result},
    replica::Upload,
};

#[derive(Clone, Copy)]
pub struct Uploading {
    /// Large files have their own, so that no image waits for a video.
    lanes: [Lane; 2],
    pub being_read: StoredValue<Vec<CommandId>>,
    /// Those that the browser's storage would not take.
    unkept: RwSignal<Vec<CommandId>>,
}

/// Sends its files one after another.
#[derive(Clone, Copy)]
struct Lane {
    is_for_large: bool,
    is_running: StoredValue<bool>,
    request: StoredValue<Option<(CommandId, AbortHandle)>>,
    /// The share that has been sent of the file under way.
    progress: RwSignal<Option<(CommandId, f64)>>,
    /// Why the first waiting file has not gone through.
    hindrance: RwSignal<Option<Error>>,
    timer: Timer,
}

impl Uploading {
    pub fn new() -> Self {
        let lanes = [false, true].map(|is_for_large| {
            let (is_running, request, progress, hindrance) = Default::default();
            Lane { is_for_large, is_running, request, progress, hindrance, timer: Timer::new() }
        });
        Self { lanes, being_read: StoredValue::default(), unkept: RwSignal::default() }
    }

    pub fn cancel(self, id: CommandId) {
        for lane in self.lanes {
            if let Some((_, request)) = lane.request.write_value().take_if(|(sent, _)| *sent == id) {
                request.abort();
            }
        }
    }
}

impl Store {
    pub fn add_files(self, post: PostId, files: Vec<File>) {
        let mut reading = Vec::new();
        for file in files {
            let (name, is_large) = (file.name(), picked_files::is_large(&file));
            let upload = Upload { id: new_id(), post, name, is_large, fault: None };
            match picked_files::check_size(&file) {
                Ok(()) => reading.push((upload, picked_files::take(file))),
                Err(error) => self.refuse(&upload, &error),
            }
        }
        self.add_uploads(reading);
    }

    /// Gives `twin` the files that are still on their way to `post`.
    pub fn add_waiting_files_of(self, post: PostId, twin: PostId) {
        let waiting = self.uploads.get_untracked().into_iter().filter(|upload| upload.post == post);
        let again =
            |upload: Upload| (Upload { id: new_id(), post: twin, fault: None, ..upload }, kept(upload.id));
        self.add_uploads(waiting.map(again).collect());
    }

    /// The post counts as unsaved from here on, also while the files are being read.
    fn add_uploads(self, reading: Vec<(Upload, impl Future<Output = Result<JsValue>> + 'static)>) {
        let uploads: Vec<Upload> = reading.iter().map(|(upload, _)| upload.clone()).collect();
        self.uploading.being_read.write_value().extend(uploads.iter().map(|upload| upload.id));
        self.change(|replica| replica.unsaved.uploads.extend(uploads));
        for (upload, file) in reading {
            self.tasks.spawn(async move {
                let file = file.await;
                self.uploading.being_read.write_value().retain(|id| *id != upload.id);
                let keeping = match file {
                    _ if !self.is_waiting(&upload) => None,
                    Ok(file) => Some(kept_files::keep(upload.id, file)),
                    Err(error) => {
                        self.refuse(&upload, &error);
                        None
                    }
                };
                // The storage takes seconds to copy a video, so sending does not wait for it.
                self.upload_now();
                if let Some(keeping) = keeping
                    && !keeping.await
                {
                    self.uploading.unkept.write().push(upload.id);
                }
            });
        }
    }

    pub fn uploads(self) -> ReadSignal<Vec<Upload>> {
        self.uploads.read_only()
    }

    /// From 0 to 1, while it is being sent.
    pub fn progress_of(self, id: CommandId) -> Option<f64> {
        let mut under_way = self.uploading.lanes.into_iter().filter_map(|lane| lane.progress.get());
        under_way.find(|(sent, _)| *sent == id).map(|(_, share)| share)
    }

    /// Whether it would outlast this tab.
    pub fn is_file_kept(self, id: CommandId) -> bool {
        !self.uploading.unkept.read().contains(&id)
    }

    pub(super) fn upload_hindrance(self) -> Option<Error> {
        let is_busy =
            |lane: &Lane| self.uploads.read().iter().any(|upload| upload.is_large == lane.is_for_large);
        self.uploading.lanes.into_iter().filter(is_busy).find_map(|lane| lane.hindrance.get())
    }

    pub(super) fn upload_now(self) {
        for lane in self.uploading.lanes {
            if self.next_upload(lane).is_none()
                || std::mem::replace(&mut *lane.is_running.write_value(), true)
            {
                continue;
            }
            self.tasks.spawn(async move {
                let hindrance = self.upload_all(lane).await.err();
                if hindrance.is_some() {
                    lane.timer.start(RETRY_MILLIS, move || self.upload_now());
                }
                update(lane.hindrance, &hindrance);
                lane.is_running.set_value(false);
            });
        }
    }

    fn is_waiting(self, upload: &Upload) -> bool {
        self.uploads.read_untracked().iter().any(|waiting| waiting.id == upload.id)
    }

    fn next_upload(self, lane: Lane) -> Option<Upload> {
        let replica = self.replica.read_value();
        let is_next = |upload: &&Upload| upload.fault.is_none() && upload.is_large == lane.is_for_large;
        let next = replica.unsaved.uploads.iter().find(is_next);
        next.filter(|upload| !self.uploading.being_read.read_value().contains(&upload.id)).cloned()
    }

    async fn upload_all(self, lane: Lane) -> Result<()> {
        while let Some(upload) = self.next_upload(lane) {
            let (answer, request) = abortable(self.send_file(upload.id, lane));
            lane.request.set_value(Some((upload.id, request)));
            let answer = answer.await;
            lane.progress.set(None);
            match answer.ok().filter(|_| self.is_waiting(&upload)) {
                None => {}
                Some(Ok(media)) => self.attach(&upload, media),
                Some(Err(error)) if error.code.is_retryable() => return Err(error),
                Some(Err(error)) if error.code == Code::Fault => self.change(|replica| {
                    if let Some(held) = replica.unsaved.uploads.iter_mut().find(|held| held.id == upload.id) {
                        held.fault = Some(error.clone());
                    }
                }),
                Some(Err(error)) => self.refuse(&upload, &error),
            }
        }
        Ok(())
    }

    async fn send_file(self, id: CommandId, lane: Lane) -> Result<Media> {
        let file = picked_files::readable(kept(id).await?).await?;
        self.check_signed_in()?;
        let on_progress = move |share| {
            lane.progress.try_set(Some((id, share)));
            // The server is back, and a long upload must not say otherwise until its end.
            if share < 1.0 && lane.hindrance.try_get_untracked().flatten() == Some(no_answer()) {
                lane.hindrance.set(None);
            }
        };
        transfer::send("images", &file, on_progress).await.inspect_err(|error| self.note_refusal(error))
    }

    fn attach(self, upload: &Upload, media: Media) {
        let command =
            Command { id: upload.id, action: Action::on(upload.post, Op::AddMedia(media)), tool: None };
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

async fn kept(upload: CommandId) -> Result<JsValue> {
    kept_files::read(upload)
        .await
        .ok_or_else(|| Code::NotFound.because("This browser could not keep it. Add it again."))
}
