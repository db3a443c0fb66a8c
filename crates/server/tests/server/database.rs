//! A fresh database of either kind, and a way to meddle with it.

use tempfile::TempDir;
use tokio_postgres::NoTls;

pub struct Database {
    pub address: String,
    /// Set for SQLite.
    folder: Option<TempDir>,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { address: folder.path().join("new/rooms.sqlite").display().to_string(), folder: Some(folder) }
    }

    /// A test that calls this is marked `#[ignore]`, and `scripts/test` runs it.
    pub async fn postgres() -> Self {
        let address = std::env::var("NOUGHTS_TEST_POSTGRES")
            .expect("NOUGHTS_TEST_POSTGRES must hold the address of a PostgreSQL: scripts/test starts one");
        let name = format!("test_{}", fastrand::u64(..));
        let own = format!("{}/{name}", address.rsplit_once('/').unwrap().0);
        Self { address, folder: None }.execute(&format!("CREATE DATABASE {name}")).await;
        Self { address: own, folder: None }
    }

    pub async fn execute(&self, sql: &str) {
        if self.folder.is_some() {
            return rusqlite::Connection::open(&self.address).unwrap().execute_batch(sql).unwrap();
        }
        let (client, connection) = tokio_postgres::connect(&self.address, NoTls).await.unwrap();
        tokio::spawn(connection);
        client.batch_execute(sql).await.unwrap();
    }

    /// Makes the database itself refuse any room whose state holds this text.
    pub async fn refuse(&self, text: &str) {
        let sql = if self.folder.is_some() {
            format!(
                "CREATE TRIGGER refuse BEFORE INSERT ON noughts_rooms WHEN NEW.state LIKE '%{text}%'
                 BEGIN SELECT RAISE(ABORT, 'refused'); END"
            )
        } else {
            format!(
                "ALTER TABLE noughts_rooms ADD CONSTRAINT refuse CHECK (state NOT LIKE '%{text}%') NOT VALID"
            )
        };
        self.execute(&sql).await;
    }

    pub async fn stop_refusing(&self) {
        let sqlite = self.folder.is_some();
        self.execute(if sqlite {
            "DROP TRIGGER refuse"
        } else {
            "ALTER TABLE noughts_rooms DROP CONSTRAINT refuse"
        })
        .await;
    }
}

/// Runs each of these functions against SQLite and against PostgreSQL.
macro_rules! on_both_stores {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(super::Database::sqlite()).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL, which scripts/test starts"]
            async fn $test() {
                super::$test(super::Database::postgres().await).await;
            })*
        }
    };
}
pub(crate) use on_both_stores;
