//! Links small objects made to order.

mod builder;
mod images;
mod overlays;
mod refusals;
mod shrinking;
mod stacks;
