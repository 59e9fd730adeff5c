//! Trains the dependency parser on a treebank, or scores one. See `docs/model.md`.

use std::{error::Error, fs, io::Write, ops::ControlFlow, path::Path};

use longarc_formats::conllu;
use longarc_model::{Device, Parser, ParserTraining, Progress};
use longarc_text::{Text, Tree};

const USAGE: &str = "usage: parser train TRAIN.conllu DEV.conllu OUT | parser score GOLD.conllu PARSER";
const EPOCHS: usize = 24;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (parser, gold) = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["train", treebank, dev, output] => {
            let (treebank, dev) = (read(treebank)?, read(dev)?);
            let parser =
                ParserTraining { treebank: &treebank, dev: &dev, epochs: EPOCHS, seed: 0 }.run(&Device::Cpu, &show)?;
            fs::write(output, parser.to_bytes()?)?;
            eprintln!();
            (parser, dev)
        }
        ["score", gold, parser] => (Parser::from_bytes(&fs::read(parser)?, &Device::Cpu)?, read(gold)?),
        _ => return Err(USAGE.into()),
    };
    let score = parser.score(&gold)?;
    let (unlabelled, labelled) = score.unlabelled().zip(score.labelled()).ok_or("there are no words to score")?;
    println!("UAS {:.1}, LAS {:.1} on {} words, punctuation left out", 100. * unlabelled, 100. * labelled, score.words);
    Ok(())
}

fn read(path: impl AsRef<Path>) -> Result<Vec<(Text, Tree)>, Box<dyn Error>> {
    Ok(conllu::read(&fs::read_to_string(path)?)?)
}

fn show(progress: Progress) -> ControlFlow<()> {
    write!(std::io::stderr(), "\rstep {} of {}", progress.done, progress.total).ok();
    ControlFlow::Continue(())
}
