//! A thread for one connection, so that sockets are served while the disk works.

use std::path::PathBuf;

use anyhow::Context;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::File;
use crate::store::PATIENCE;

/// More callers wait to join the queue, and leave no trace if they give up.
const QUEUED_TASKS: usize = 64;

type Task = Box<dyn FnOnce(&mut File) + Send>;

/// Dropping it waits for the file to be closed, which leaves it whole without its log.
pub struct FileThread {
    tasks: mpsc::Sender<Task>,
    path: PathBuf,
    /// After `tasks`, which must be dropped first.
    _thread: Joined,
}

struct Joined(Option<std::thread::JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        let _ = self.0.take().map(std::thread::JoinHandle::join);
    }
}

impl FileThread {
    pub fn start(name: &str, mut file: File) -> anyhow::Result<Self> {
        let (tasks, mut queue) = mpsc::channel::<Task>(QUEUED_TASKS);
        let path = file.path().to_owned();
        let thread = std::thread::Builder::new().name(name.into()).spawn(move || {
            while let Some(task) = queue.blocking_recv() {
                task(&mut file);
            }
        })?;
        Ok(Self { tasks, path, _thread: Joined(Some(thread)) })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut File) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, replied) = oneshot::channel();
        let task: Task = Box::new(move |file| {
            // Whoever has given up has told their players that it did not happen.
            if !reply.is_closed() {
                let _ = reply.send(work(file));
            }
        });
        let answer = async {
            self.tasks.send(task).await.ok()?;
            replied.await.ok()
        };
        timeout(PATIENCE, answer).await.ok().flatten().with_context(|| {
            format!("{} did not answer within {PATIENCE:?}: check its disk", self.path.display())
        })?
    }
}
