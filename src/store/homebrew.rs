//! The user's own diseases and calendars.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use strum::VariantArray;

use super::home::{is_ron, ron_files, visible};
use super::{Error, Home, Result, legacy, read_text, write_new};
use crate::creature::DiseaseId;
use crate::dice::Stream;
use crate::library::{Library, template};
use crate::rulesets::RulesetId;
use crate::time::Lookalike;
use crate::words::slug;

/// The built-in library with the user's files added, and the faults of those left out.
pub fn load(home: &Home) -> (Library, Vec<Error>) {
    let mut library = Library::default();
    let mut faults: Vec<_> =
        disease_files(home).iter().flat_map(|path| add_disease(&mut library, path)).collect();
    faults.extend(
        ron_files(&home.calendars())
            .iter()
            .filter_map(|path| add_calendar(&mut library, path).err()),
    );
    faults.extend(misnamed(home).into_iter().map(Error::Misnamed));
    (library, faults)
}

/// The diseases folder and each folder in it, as the built-in ones are laid out.
fn disease_folders(home: &Home) -> impl Iterator<Item = PathBuf> {
    let inner =
        fs::read_dir(home.diseases()).into_iter().flatten().flatten().map(|entry| entry.path());
    [home.diseases()].into_iter().chain(inner.sorted())
}

fn disease_files(home: &Home) -> Vec<PathBuf> {
    disease_folders(home).flat_map(|folder| ron_files(&folder)).collect()
}

/// Files that were meant to be read, and that an editor gave an ending of its own.
fn misnamed(home: &Home) -> Vec<PathBuf> {
    const ENDINGS: [&str; 6] = ["", "txt", "rtf", "doc", "docx", "odt"];
    let is_meant = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let has_fields = |text: String| {
            text.contains("name:") && (text.contains("rules:") || text.contains("months:"))
        };
        ENDINGS.iter().any(|known| ending == *known)
            && path.is_file()
            && (is_ron(&path.with_extension("")) || read_text(path).is_ok_and(has_fields))
    };
    let own = disease_folders(home).chain([home.calendars()]).flat_map(|folder| visible(&folder));
    own.chain([home.config().with_added_extension("txt")]).filter(is_meant).collect()
}

/// Adds a disease file, or returns all its faults.
fn add_disease(library: &mut Library, path: &Path) -> Vec<Error> {
    let text = match read_text(path) {
        Ok(text) => legacy::upgrade_disease(&text),
        Err(error) => return vec![error],
    };
    let problems = library.add_disease(&text, Some(path.to_string_lossy().as_ref().into())).err();
    problems.into_iter().flatten().map(|problem| Error::Faulty(path.into(), problem)).collect()
}

fn add_calendar(library: &mut Library, path: &Path) -> Result<()> {
    library.add_calendar(&read_text(path)?).map_err(|problem| Error::Faulty(path.into(), problem))
}

/// Every file of the user's that [`check`] can read.
pub fn files(home: &Home) -> Vec<PathBuf> {
    let config = Some(home.config()).filter(|path| path.exists());
    disease_files(home)
        .into_iter()
        .chain(ron_files(&home.calendars()))
        .chain(config)
        .chain(misnamed(home))
        .collect()
}

/// The faults of each file, as it would stand beside the rest of the user's own.
/// What a config may hold is the full screen's affair, so `config_fault` judges that.
pub fn check(
    home: &Home,
    paths: &[PathBuf],
    config_fault: fn(&Path) -> Option<Error>,
) -> Vec<(PathBuf, Vec<Error>)> {
    let real = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
    let checked: Vec<_> = paths.iter().map(real).collect();
    let mut library = Library::default();
    let misnamed = misnamed(home).iter().map(real).collect_vec();
    let mut faults = |path: &PathBuf| match Kind::of(home, path) {
        _ if misnamed.contains(&real(path)) => vec![Error::Misnamed(path.clone())],
        Kind::Disease => add_disease(&mut library, path),
        Kind::Calendar => Vec::from_iter(add_calendar(&mut library, path).err()),
        Kind::Config => Vec::from_iter(config_fault(path)),
    };
    let others = files(home).into_iter().filter(|path| !checked.contains(&real(path)));
    others.for_each(|other| _ = faults(&other));
    paths.iter().unique_by(|path| real(path)).map(|path| (path.clone(), faults(path))).collect()
}

/// The durations in a file that could be meant as dice or as days, each with its line.
pub fn lookalikes(path: &Path) -> Vec<(usize, Lookalike)> {
    let text = read_text(path).unwrap_or_default();
    let code = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"));
    code.flat_map(|(number, line)| {
        let quoted = line.split('"').skip(1).step_by(2);
        quoted.filter_map(Lookalike::of).map(move |duration| (number, duration))
    })
    .collect()
}

enum Kind {
    Disease,
    Calendar,
    Config,
}

impl Kind {
    /// By where the file is, or else by its fields. It may be too faulty to parse.
    fn of(home: &Home, path: &Path) -> Self {
        let text = read_text(path).unwrap_or_default();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let has = |field| code.clone().any(|line| line.contains(field));
        match path {
            _ if path.starts_with(home.calendars()) => Self::Calendar,
            _ if path == home.config() => Self::Config,
            _ if path.starts_with(home.diseases()) || has("rules:") => Self::Disease,
            _ if has("months:") => Self::Calendar,
            _ if has("keys:") || has("theme:") => Self::Config,
            _ => Self::Disease,
        }
    }
}

/// What a new homebrew file starts from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Seed {
    Copy(DiseaseId),
    Template(RulesetId),
    /// From the first ruleset that has a generator.
    Random,
}

/// Writes a new disease file under a name that is free, and returns its path.
pub fn start(home: &Home, library: &Library, seed: &Seed, name: Option<&str>) -> Result<PathBuf> {
    const UNNAMED: &str = "New disease";
    let (text, old) = match seed {
        Seed::Copy(id) => {
            library.entry(id).map(|entry| (entry.text.to_string(), entry.disease.name.as_str()))?
        }
        Seed::Template(ruleset) => (template(*ruleset).into(), UNNAMED),
        Seed::Random => {
            let mut dice = Stream::new(rand::random());
            let generator = RulesetId::VARIANTS.iter().find_map(|ruleset| ruleset.info().generator);
            let text = generator.map(|generate| generate(UNNAMED, &mut |sides| dice.die(sides)));
            (text.unwrap_or_default(), UNNAMED)
        }
    };
    let folder = home.diseases();
    fs::create_dir_all(&folder).map_err(Error::io("make", &folder))?;
    let path_of = |name: &str| folder.join(format!("{}.ron", slug(name)));
    let is_free = |name: &String| {
        !path_of(name).exists() && library.diseases().all(|d| d.id().slug() != slug(name))
    };
    let wanted = name.filter(|name| !slug(name).is_empty()).unwrap_or(old);
    let mut names =
        std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    let name = names.find(is_free).unwrap_or_default();
    let renamed = text.replacen(&format!("name: {old:?}"), &format!("name: {name:?}"), 1);
    write_new(&path_of(&name), &renamed, false).map(|()| path_of(&name))
}
