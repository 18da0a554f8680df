//! Every method and theorem, against a brute force of the literal moves.

mod brute;
mod checkpoints;
mod limits;
mod moves;
mod periods;
mod rules;
mod values;
