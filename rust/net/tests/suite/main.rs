mod commands;
mod line;
mod sessions;
mod signals;
