mod encoder;
mod fixtures;
mod hub;
mod learning;
mod shipped;
