//! Choosing where the model runs.

use std::fmt;

use candle_core::{Device, utils};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DeviceChoice {
    /// The GPU that this build was made for, if any.
    #[default]
    Auto,
    Cpu,
    Cuda,
    Metal,
}

/// The device in use and, if a GPU was wanted but could not be had, why.
#[derive(Clone, Debug)]
pub struct Placement {
    pub device: Device,
    pub setback: Option<String>,
}

impl Placement {
    pub fn new(choice: DeviceChoice) -> Self {
        let (name, is_built, open): (_, _, fn(usize) -> _) = match choice {
            DeviceChoice::Auto if utils::cuda_is_available() => return Self::new(DeviceChoice::Cuda),
            DeviceChoice::Auto if utils::metal_is_available() => return Self::new(DeviceChoice::Metal),
            DeviceChoice::Auto | DeviceChoice::Cpu => return Self { device: Device::Cpu, setback: None },
            DeviceChoice::Cuda => ("CUDA", utils::cuda_is_available(), Device::new_cuda),
            DeviceChoice::Metal => ("Metal", utils::metal_is_available(), Device::new_metal),
        };
        if !is_built {
            return Self::processor(format!("this build of Longarc has no {name}"));
        }
        match open(0) {
            Ok(device) => Self { device, setback: None },
            Err(cause) => Self::processor(format!("no {name} GPU could be opened: {cause}")),
        }
    }

    /// The processor, after a setback on the GPU.
    pub fn processor(setback: String) -> Self {
        Self { device: Device::Cpu, setback: setback.lines().next().map(str::to_owned) }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.device {
            Device::Cpu => "the processor",
            Device::Cuda(_) => "the NVIDIA GPU",
            Device::Metal(_) => "the Apple GPU",
        })?;
        self.setback.iter().try_for_each(|setback| write!(formatter, ", because {setback}"))
    }
}

/// How many times more words go into one batch than on the processor, where they must fit in its cache.
pub(crate) fn batch_factor(device: &Device) -> usize {
    if device.is_cpu() { 1 } else { 16 }
}
