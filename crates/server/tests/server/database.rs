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

    pub fn is_sqlite(&self) -> bool {
        self.folder.is_some()
    }

    pub async fn execute(&self, sql: &str) {
        if self.is_sqlite() {
            return rusqlite::Connection::open(&self.address).unwrap().execute_batch(sql).unwrap();
        }
        self.client().await.batch_execute(sql).await.unwrap();
    }

    /// With SQLite, the copies' tables are in a file of their own.
    pub async fn execute_on_copies(&self, sql: &str) {
        if self.is_sqlite() {
            return self.copies_file().execute_batch(sql).unwrap();
        }
        self.execute(sql).await;
    }

    /// The one number that a query of the copies' tables gives.
    pub async fn number(&self, sql: &str) -> i64 {
        if self.is_sqlite() {
            return self.copies_file().query_row(sql, [], |row| row.get(0)).unwrap();
        }
        self.client().await.query_one(sql, &[]).await.unwrap().get(0)
    }

    /// The same for the rooms' tables.
    pub async fn number_in_rooms(&self, sql: &str) -> i64 {
        if self.is_sqlite() {
            return rusqlite::Connection::open(&self.address)
                .unwrap()
                .query_row(sql, [], |row| row.get(0))
                .unwrap();
        }
        self.number(sql).await
    }

    /// How many copies, facts, devices and invitations there are.
    pub async fn rows(&self) -> [i64; 4] {
        let count = async |table| self.number(&format!("SELECT count(*) FROM noughts_{table}")).await;
        [count("copies").await, count("facts").await, count("devices").await, count("invitations").await]
    }

    /// All that a thief would get: every byte of SQLite's files, or what `pg_dump` writes.
    pub fn dump(&self) -> Vec<u8> {
        if let Some(folder) = &self.folder {
            let files = std::fs::read_dir(folder.path().join("new")).unwrap();
            return files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
        }
        let output = std::process::Command::new("pg_dump").arg(&self.address).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    }

    /// Keeps every server from writing a copy until the result is dropped.
    pub async fn lock_copies(&self) -> Box<dyn std::any::Any> {
        let sql = "BEGIN; UPDATE noughts_copy_total SET bytes = bytes";
        if self.is_sqlite() {
            let file = self.copies_file();
            file.execute_batch(sql).unwrap();
            return Box::new(file);
        }
        let client = self.client().await;
        client.batch_execute(sql).await.unwrap();
        Box::new(client)
    }

    fn copies_file(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(format!("{}.copies", self.address)).unwrap()
    }

    async fn client(&self) -> tokio_postgres::Client {
        let (client, connection) = tokio_postgres::connect(&self.address, NoTls).await.unwrap();
        tokio::spawn(connection);
        client
    }

    /// Makes the database itself refuse any room whose state holds this text.
    pub async fn refuse(&self, text: &str) {
        let sql = if self.is_sqlite() {
            format!(
                "CREATE TRIGGER refuse BEFORE UPDATE ON noughts_rooms WHEN NEW.state LIKE '%{text}%'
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
        self.execute(if self.is_sqlite() {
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
