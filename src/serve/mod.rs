//! The server behind the board in the browser.
//!
//! One thread does all the talking (`http`, `socket`, `client`). Each open game has a thread that sleeps between
//! events (`tables`, `table`), and searches share two small pools of engines (`pool`).

mod access;
mod catalogue;
mod client;
mod http;
mod lan;
mod outbox;
mod page;
mod plies;
mod pool;
mod programs;
mod rate_limit;
mod request;
mod services;
mod settings;
mod shared;
mod socket;
mod spot;
mod store;
mod study;
mod table;
mod tables;
mod tree;
mod tuning;
mod watch;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use gamehouse::Refusal;
use gamehouse_core::platform::threads::STACK_BYTES;
use gamehouse_core::platform::threads::cores;
pub use lan::{private_address, qr_lines};
pub use programs::Programs;
pub use settings::Settings;
pub use shared::ServedFile;

use self::access::Access;
use self::pool::Pool;
use self::services::Services;
use self::shared::Shared;
use self::store::Store;
use self::tables::Tables;

/// A browser keeps its settings for each port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 4263;
const PLAY_THREADS: [usize; 2] = [2, 4];
const STUDY_THREADS: usize = 4;
/// The threads for requests that read a file or replay a game.
const SIDE_THREADS: usize = 4;
const LINGER: Duration = Duration::from_secs(60);

pub struct Plan {
    pub port: Option<u16>,
    pub lan: Option<Ipv4Addr>,
    pub folder: PathBuf,
    pub file: Option<ServedFile>,
    pub programs: Programs,
    pub settings: Settings,
}

/// It runs until the program ends.
pub struct Server(Arc<Shared>);

/// Checks that the page will be able to show a file.
pub fn check_file(path: PathBuf, game: Option<&str>) -> Result<ServedFile, Refusal> {
    // It is read more than once, which a pipe cannot be.
    if path.exists() && !path.is_file() {
        return Err(format!("{}: not an ordinary file", path.display()).into());
    }
    let is_tournament = watch::is_followed(&path);
    if !is_tournament {
        study::files::open_file(&path, game).map_err(|problem| problem.text)?;
    }
    Ok(ServedFile { path, is_tournament })
}

fn listen(address: Ipv4Addr, port: u16) -> Result<TcpListener, Refusal> {
    let listener = TcpListener::bind((address, port)).map_err(|cause| match cause.kind() {
        io::ErrorKind::AddrInUse => format!("port {port} is in use; choose another with --port, or 0 for any free one"),
        _ => format!("cannot listen on {address}:{port}: {cause}"),
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

impl Server {
    pub fn start(Plan { port, lan, folder, file, programs, settings }: Plan) -> Result<Self, Refusal> {
        let mut listeners = vec![match port {
            Some(port) => listen(Ipv4Addr::LOCALHOST, port)?,
            None => listen(Ipv4Addr::LOCALHOST, USUAL_PORT).or_else(|_| listen(Ipv4Addr::LOCALHOST, 0))?,
        }];
        let loopback = listeners[0].local_addr()?;
        if let Some(address) = lan.filter(|&address| address != Ipv4Addr::LOCALHOST) {
            listeners.push(listen(address, loopback.port())?);
        }

        let cores = cores();
        let play = Pool::new(cores.clamp(PLAY_THREADS[0], PLAY_THREADS[1]), &settings)?;
        let study = Pool::new(STUDY_THREADS, &settings)?;
        let services = Services { play, study, programs, store: Store::new(folder), settings, linger: LINGER };
        let unwritable = |cause| {
            let folder = services.store.folder().display();
            format!("games cannot be saved in {folder} ({cause}); export them, or name another folder with --games")
        };
        let shared = Arc::new(Shared {
            access: Access::new(loopback, lan.map(|address| SocketAddr::from((address, loopback.port()))))?,
            tables: Tables::new(services.clone()),
            catalogue: catalogue::games(&services.programs)?,
            file,
            warnings: services.store.check().err().map(unwritable).into_iter().collect(),
            services,
        });

        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(SIDE_THREADS)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        for listener in listeners {
            let _within_runtime = runtime.enter();
            runtime.spawn(http::serve(tokio::net::TcpListener::from_std(listener)?, Arc::clone(&shared)));
        }
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || runtime.block_on(std::future::pending::<()>()))?;
        Ok(Self(shared))
    }

    /// The link to open, with its token.
    pub fn link(&self) -> String {
        self.0.access.link()
    }

    pub fn guest_link(&self) -> Option<String> {
        self.0.access.guest_link()
    }

    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The records of the games that could not be saved.
    pub fn unsaved(&self) -> Vec<String> {
        self.0.tables.unsaved()
    }
}
